target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(i1 %c) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %phi2, %bb2 ]
  switch i8 %phi, label %exit [
    i8 0, label %bb
  ]

exit:
  ret void

bb:
  %select = select i1 %c, i8 0, i8 0
  br label %bb2

bb2:
  %phi2 = phi i8 [ %select, %bb ]
  br i1 true, label %exit2, label %loop

exit2:
  ret void
}

define void @tgt(i1 %c) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %phi2, %bb2 ]
  switch i8 %phi, label %exit [
    i8 0, label %bb
  ]

loop.jt0:
  %phi.jt0 = phi i8 [ %phi2.jt0, %bb2.jt0 ]
  br label %bb

exit:
  ret void

bb:
  br i1 %c, label %bb2.jt0, label %select.si.unfold.false.jt0

select.si.unfold.false:
  br label %bb2

select.si.unfold.false.jt0:
  %.si.unfold.phi.jt0 = phi i8 [ 0, %bb ]
  br label %bb2.jt0

bb2:
  %phi2 = phi i8 [ poison, %select.si.unfold.false ]
  br i1 true, label %exit2, label %loop

bb2.jt0:
  %phi2.jt0 = phi i8 [ 0, %bb ], [ %.si.unfold.phi.jt0, %select.si.unfold.false.jt0 ]
  br i1 true, label %exit2, label %loop.jt0

exit2:
  ret void
}
