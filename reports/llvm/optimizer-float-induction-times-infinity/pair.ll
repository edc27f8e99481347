target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(double %x, ptr %p) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi double [ 0.000000e+00, %entry ], [ %fsub, %loop ]
  %fsub = fsub double %phi2, %x
  %gep = getelementptr double, ptr %p, i8 %phi
  store double %phi2, ptr %gep, align 8
  %add = add i8 %phi, 1
  %cmp = icmp sle i8 %add, 1
  br i1 %cmp, label %loop, label %exit, !llvm.loop !0

exit:
  ret void
}

define void @tgt(double %x, ptr %p) {
entry:
  br label %vector.ph

vector.ph:
  br label %vector.body

vector.body:
  %0 = fmul double %x, 0.000000e+00
  %offset.idx = fsub double 0.000000e+00, %0
  br i1 true, label %pred.store.if, label %pred.store.continue

pred.store.if:
  %1 = getelementptr double, ptr %p, i8 0
  %2 = fmul double 0.000000e+00, %x
  %3 = fsub double %offset.idx, %2
  store double %3, ptr %1, align 8
  br label %pred.store.continue

pred.store.continue:
  br i1 true, label %pred.store.if1, label %pred.store.continue2

pred.store.if1:
  %4 = getelementptr double, ptr %p, i8 1
  %5 = fmul double -1.000000e+00, %x
  %6 = fsub double %offset.idx, %5
  store double %6, ptr %4, align 8
  br label %pred.store.continue2

pred.store.continue2:
  br i1 false, label %pred.store.if3, label %pred.store.continue4

pred.store.if3:
  %7 = getelementptr double, ptr %p, i8 2
  %8 = fmul double -2.000000e+00, %x
  %9 = fsub double %offset.idx, %8
  store double %9, ptr %7, align 8
  br label %pred.store.continue4

pred.store.continue4:
  br i1 false, label %pred.store.if5, label %pred.store.continue6

pred.store.if5:
  %10 = getelementptr double, ptr %p, i8 3
  %11 = fmul double -3.000000e+00, %x
  %12 = fsub double %offset.idx, %11
  store double %12, ptr %10, align 8
  br label %pred.store.continue6

pred.store.continue6:
  br label %middle.block

middle.block:
  br label %exit

exit:
  ret void
}

!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.vectorize.width", i32 4}
!2 = !{!"llvm.loop.interleave.count", i32 1}
