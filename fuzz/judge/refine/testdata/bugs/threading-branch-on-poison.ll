; command: opt -passes=jump-threading
; why: A select becomes a branch without a freeze, ahead of a call that need not return.
; report: llvm/llvm-project#199702
define i32 @f(i32 %a, i32 %b, i1 %fast) {
entry:
  br i1 %fast, label %guess, label %join
guess:
  %sum = add nsw i32 %a, %b
  %pos = icmp sgt i32 %sum, 0
  %pick = select i1 %pos, i32 3, i32 %b
  br label %join
join:
  %k = phi i32 [ %pick, %guess ], [ %a, %entry ]
  call void @pause()
  %is = icmp eq i32 %k, 3
  br i1 %is, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}
declare void @pause()
