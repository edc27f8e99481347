target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @src(i1 %c, i1 %c2) {
entry:
  br i1 %c, label %bb2, label %bb

bb:
  %select = select i1 %c2, i8 0, i8 1
  br label %bb2

bb2:
  %phi = phi i8 [ %select, %bb ], [ 0, %entry ]
  call void @unknown.effect()
  %cmp = icmp eq i8 %phi, 0
  br i1 %cmp, label %exit, label %exit

exit:
  ret void
}

declare void @unknown.effect()

define void @tgt(i1 %c, i1 %c2) {
entry:
  br i1 %c, label %exit, label %bb

bb:
  br i1 %c2, label %select.unfold, label %exit

select.unfold:
  br label %exit

exit:
  %phi = phi i8 [ 1, %bb ], [ 0, %entry ], [ 0, %select.unfold ]
  call void @unknown.effect()
  ret void
}
