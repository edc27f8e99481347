target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr noalias %p, ptr %p2) {
entry:
  br label %loop

loop:
  %phi = phi i32 [ 0, %entry ], [ %add, %loop ]
  %gep = getelementptr [2 x i32], ptr %p, i32 %phi, i64 0
  %load = load i32, ptr %gep, align 4
  %gep2 = getelementptr [2 x i32], ptr %p, i32 %phi, i64 4294967297
  %load2 = load i32, ptr %gep2, align 4
  store i32 %load2, ptr %p2, align 4
  %add = add i32 %phi, 1
  %cmp = icmp sle i32 %add, 1
  br i1 %cmp, label %loop, label %exit

exit:
  ret void
}

define void @tgt(ptr noalias %p, ptr %p2) {
entry:
  br label %vector.ph

vector.ph:
  br label %vector.body

vector.body:
  %wide.vec = load <4 x i32>, ptr %p, align 4
  %strided.vec = shufflevector <4 x i32> %wide.vec, <4 x i32> poison, <2 x i32> <i32 0, i32 2>
  %strided.vec1 = shufflevector <4 x i32> %wide.vec, <4 x i32> poison, <2 x i32> <i32 1, i32 3>
  %0 = extractelement <2 x i32> %strided.vec1, i32 1
  store i32 %0, ptr %p2, align 4
  br label %middle.block

middle.block:
  br label %exit

exit:
  ret void
}
