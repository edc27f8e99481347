target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr noalias %p, ptr %p2) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %load = load i8, ptr %p, align 1
  store i8 %load, ptr %p2, align 1
  %add = add i8 %phi, 1
  %cmp = icmp sgt i8 %add, 1
  br i1 %cmp, label %loop2, label %loop

loop2:
  %phi2 = phi i8 [ %add2, %loop2 ], [ 0, %loop ]
  store i8 0, ptr %p, align 1
  %add2 = add i8 %phi2, 1
  %cmp2 = icmp sle i8 %add2, 1
  br i1 %cmp2, label %loop2, label %exit

exit:
  ret void
}

define void @tgt(ptr noalias %p, ptr %p2) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ %add2, %loop ], [ 0, %entry ]
  %load = load i8, ptr %p, align 1
  store i8 %load, ptr %p2, align 1
  %add = add i8 %phi, 1
  %cmp = icmp sgt i8 %add, 1
  store i8 0, ptr %p, align 1
  %add2 = add i8 %phi2, 1
  %cmp2 = icmp sle i8 %add2, 1
  br i1 %cmp2, label %loop, label %exit

exit:
  ret void
}
