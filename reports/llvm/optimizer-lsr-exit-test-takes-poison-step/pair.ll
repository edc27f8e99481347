target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ 1, %loop2 ]
  %cmp = icmp ne i8 1, %phi
  br i1 %cmp, label %loop2, label %exit

loop2:
  %phi2 = phi i8 [ %add, %loop2 ], [ 0, %loop ]
  %cmp2 = icmp sge i8 %phi2, 0
  %add = add i8 %phi2, %x
  br i1 %cmp2, label %loop, label %loop2

exit:
  ret void
}

define void @tgt(i8 %x) {
entry:
  %0 = sub i8 0, %x
  br label %loop

loop.loopexit:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ 1, %loop.loopexit ]
  %cmp = icmp ne i8 1, %phi
  br i1 %cmp, label %loop2.preheader, label %exit

loop2.preheader:
  br label %loop2

loop2:
  %lsr.iv = phi i8 [ %0, %loop2.preheader ], [ %lsr.iv.next, %loop2 ]
  %lsr.iv.next = add i8 %lsr.iv, %x
  %cmp2 = icmp sge i8 %lsr.iv.next, 0
  br i1 %cmp2, label %loop.loopexit, label %loop2

exit:
  ret void
}
