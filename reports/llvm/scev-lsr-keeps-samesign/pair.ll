target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7-linux-gnueabihf"

define void @src(ptr %p) {
entry:
  %gep = getelementptr i8, ptr %p, i64 1
  br label %loop

loop:
  %phi = phi ptr [ %gep, %entry ], [ %gep2, %loop ]
  %gep2 = getelementptr i8, ptr %phi, i64 -1
  %cmp = icmp samesign ne ptr %phi, %p
  br i1 %cmp, label %loop, label %exit

exit:
  ret void
}

define void @tgt(ptr %p) {
entry:
  br label %loop

loop:
  %lsr.iv = phi i32 [ %lsr.iv.next, %loop ], [ -2, %entry ]
  %lsr.iv.next = add nsw i32 %lsr.iv, 1
  %lsr.iv.next1 = inttoptr i32 %lsr.iv.next to ptr
  %cmp = icmp samesign ne ptr %lsr.iv.next1, null
  br i1 %cmp, label %loop, label %exit

exit:
  ret void
}
