target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define double @src(double nofpclass(pnorm) %x, ptr %p, i1 %c) {
entry:
  br i1 %c, label %bb, label %bb2

bb:
  store double %x, ptr %p, align 8
  br label %exit

bb2:
  store double 0.000000e+00, ptr %p, align 8
  br label %exit

exit:
  %phi = phi ninf nsz double [ 0.000000e+00, %bb2 ], [ %x, %bb ]
  ret double %phi
}

define double @tgt(double nofpclass(pnorm) %x, ptr %p, i1 %c) {
entry:
  br i1 %c, label %bb, label %bb2

bb:
  br label %exit

bb2:
  br label %exit

exit:
  %phi = phi ninf nsz double [ 0.000000e+00, %bb2 ], [ %x, %bb ]
  store double %phi, ptr %p, align 8
  ret double %phi
}
