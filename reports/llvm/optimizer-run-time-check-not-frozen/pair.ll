target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %p, ptr %p2) {
entry:
  br label %loop

loop:
  store i8 0, ptr %p, align 8
  br i1 false, label %bb, label %bb2

bb:
  store i8 0, ptr %p2, align 8
  br label %bb2

bb2:
  br i1 false, label %loop, label %exit

exit:
  ret void
}

define void @tgt(ptr %p, ptr %p2) {
loop.lver.check:
  %scevgep = getelementptr i8, ptr %p, i64 1
  %scevgep1 = getelementptr i8, ptr %p2, i64 1
  %bound0 = icmp ult ptr %p, %scevgep1
  %bound1 = icmp ult ptr %p2, %scevgep
  %found.conflict = and i1 %bound0, %bound1
  br i1 %found.conflict, label %loop.ph.lver.orig, label %loop.ph

loop.ph.lver.orig:
  br label %loop.lver.orig

loop.lver.orig:
  store i8 0, ptr %p, align 8
  br i1 false, label %bb.lver.orig, label %bb2.lver.orig

bb.lver.orig:
  store i8 0, ptr %p2, align 8
  br label %bb2.lver.orig

bb2.lver.orig:
  br i1 false, label %loop.lver.orig, label %exit.loopexit

loop.ph:
  br label %loop

loop:
  store i8 0, ptr %p, align 8, !alias.scope !0, !noalias !1
  br i1 false, label %bb, label %bb2

bb:
  store i8 0, ptr %p2, align 8, !alias.scope !1
  br label %bb2

bb2:
  br i1 false, label %loop, label %exit.loopexit2

exit.loopexit:
  br label %exit

exit.loopexit2:
  br label %exit

exit:
  ret void
}

!0 = !{!2}
!1 = !{!3}
!2 = distinct !{!2, !4}
!3 = distinct !{!3, !4}
!4 = distinct !{!4, !"LVerDomain"}
