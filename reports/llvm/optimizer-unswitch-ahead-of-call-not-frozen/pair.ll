target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @src(i8 %x) {
entry:
  br label %loop

loop:
  call void @unknown.effect()
  %cmp = icmp eq i8 %x, %x
  br i1 %cmp, label %exit, label %bb

exit:
  ret void

bb:
  br label %loop
}

declare void @unknown.effect()

define void @tgt(i8 %x) {
entry:
  %0 = icmp eq i8 %x, %x
  br i1 %0, label %entry.split, label %entry.split.us

entry.split.us:
  br label %loop.us

loop.us:
  call void @unknown.effect()
  br label %bb.us

bb.us:
  br label %loop.us

entry.split:
  br label %loop

loop:
  call void @unknown.effect()
  %cmp = icmp eq i8 %x, %x
  br i1 %cmp, label %exit, label %bb

exit:
  ret void

bb:
  br label %loop, !llvm.loop !0
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unswitch.partial.disable"}
