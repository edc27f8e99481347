target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i1 @src() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb3 ]
  %cmp = icmp slt i8 %phi, 1
  br i1 %cmp, label %bb, label %bb2

bb:
  br label %bb3

bb2:
  br label %bb3

bb3:
  %add = add i8 %phi, 1
  %cmp2 = icmp sle i8 %add, 0
  br i1 %cmp2, label %loop, label %exit

exit:
  ret i1 %cmp
}

define i1 @tgt() {
entry:
  br label %entry.split

entry.split:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry.split ], [ %add, %bb3 ]
  %cmp = icmp slt i8 %phi, 1
  br i1 true, label %bb, label %bb2

bb:
  br label %bb3

bb2:
  br label %bb3

bb3:
  %add = add i8 %phi, 1
  %cmp2 = icmp sle i8 %add, 0
  br i1 %cmp2, label %loop, label %entry.split.split

entry.split.split:
  %cmp.lcssa.lcssa = phi i1 [ %cmp, %bb3 ]
  %phi.lcssa = phi i8 [ %add, %bb3 ]
  %0 = icmp ne i8 %phi.lcssa, 0
  br i1 %0, label %loop.split.preheader, label %exit

loop.split.preheader:
  br label %loop.split

loop.split:
  %phi.split = phi i8 [ %add.split, %bb3.split ], [ %phi.lcssa, %loop.split.preheader ]
  %cmp.split = icmp slt i8 %phi.split, 1
  br i1 false, label %bb.split, label %bb2.split

bb2.split:
  br label %bb3.split

bb.split:
  br label %bb3.split

bb3.split:
  %add.split = add i8 %phi.split, 1
  %cmp2.split = icmp sle i8 %add.split, 0
  br i1 %cmp2.split, label %loop.split, label %exit.loopexit

exit.loopexit:
  %cmp.lcssa.ph = phi i1 [ %cmp.split, %bb3.split ]
  br label %exit

exit:
  %cmp.lcssa = phi i1 [ %cmp.lcssa.lcssa, %entry.split.split ], [ %cmp.lcssa.ph, %exit.loopexit ]
  ret i1 %cmp.lcssa
}
