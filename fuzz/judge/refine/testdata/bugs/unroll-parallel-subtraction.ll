; command: opt -passes=loop-unroll
; why: The partial results of a subtracting reduction are combined by subtraction instead of addition.
; report: llvm/llvm-project#201065
target triple = "arm64-apple-macosx"
define i32 @f(ptr %costs, i32 %budget, i64 %n) #0 {
entry:
  br label %pay
pay:
  %i = phi i64 [ 0, %entry ], [ %i1, %pay ]
  %left = phi i32 [ %budget, %entry ], [ %left1, %pay ]
  %p = getelementptr inbounds i32, ptr %costs, i64 %i
  %c = load i32, ptr %p
  %left1 = sub i32 %left, %c
  %i1 = add nuw nsw i64 %i, 1
  %end = icmp eq i64 %i1, %n
  br i1 %end, label %done, label %pay
done:
  ret i32 %left1
}
attributes #0 = { "target-cpu"="apple-m1" }
