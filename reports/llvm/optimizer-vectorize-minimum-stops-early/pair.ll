target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define double @src(ptr %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 11, %entry ], [ %sub, %loop ]
  %phi2 = phi double [ 0.000000e+00, %entry ], [ %call, %loop ]
  %gep = getelementptr double, ptr %p, i8 %phi
  %load = load double, ptr %gep, align 1
  %call = call double @llvm.minnum.f64(double %phi2, double %load)
  %sub = sub i8 %phi, 2
  %cmp = icmp sle i8 %sub, 0
  br i1 %cmp, label %exit, label %loop

exit:
  ret double %call
}

declare double @llvm.minnum.f64(double, double)

define double @tgt(ptr %p) #0 {
entry:
  br label %vector.ph

vector.ph:
  br label %vector.body

vector.body:
  %index = phi i32 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.ind = phi <4 x i8> [ <i8 11, i8 9, i8 7, i8 5>, %vector.ph ], [ %vec.ind.next, %vector.body ]
  %vec.phi = phi <4 x double> [ zeroinitializer, %vector.ph ], [ %2, %vector.body ]
  %broadcast.splatinsert = insertelement <4 x i32> poison, i32 %index, i64 0
  %broadcast.splat = shufflevector <4 x i32> %broadcast.splatinsert, <4 x i32> poison, <4 x i32> zeroinitializer
  %vec.iv = add <4 x i32> %broadcast.splat, <i32 0, i32 1, i32 2, i32 3>
  %0 = icmp ule <4 x i32> %vec.iv, splat (i32 5)
  %1 = getelementptr double, ptr %p, <4 x i8> %vec.ind
  %wide.masked.gather = call <4 x double> @llvm.masked.gather.v4f64.v4p0(<4 x ptr> align 1 %1, <4 x i1> %0, <4 x double> poison)
  %2 = call <4 x double> @llvm.minnum.v4f64(<4 x double> %vec.phi, <4 x double> %wide.masked.gather)
  %3 = select <4 x i1> %0, <4 x double> %2, <4 x double> %vec.phi
  %index.next = add nuw i32 %index, 4
  %4 = fcmp uno <4 x double> %wide.masked.gather, %wide.masked.gather
  %5 = freeze <4 x i1> %4
  %6 = call i1 @llvm.vector.reduce.or.v4i1(<4 x i1> %5)
  %vec.ind.next = add <4 x i8> %vec.ind, splat (i8 -8)
  br i1 true, label %middle.block, label %vector.body, !llvm.loop !0

middle.block:
  %7 = select i1 %6, <4 x double> %vec.phi, <4 x double> %3
  %8 = select i1 %6, i32 %index, i32 4
  %9 = call double @llvm.vector.reduce.fmin.v4f64(<4 x double> %7)
  %.cast = trunc i32 %8 to i8
  %10 = mul i8 %.cast, -2
  %11 = add i8 11, %10
  %12 = xor i1 %6, true
  %13 = and i1 true, %12
  br i1 %13, label %exit, label %scalar.ph

scalar.ph:
  br label %loop

loop:
  %phi = phi i8 [ %11, %scalar.ph ], [ %sub, %loop ]
  %phi2 = phi double [ %9, %scalar.ph ], [ %call, %loop ]
  %gep = getelementptr double, ptr %p, i8 %phi
  %load = load double, ptr %gep, align 1
  %call = call double @llvm.minnum.f64(double %phi2, double %load)
  %sub = sub i8 %phi, 2
  %cmp = icmp sle i8 %sub, 0
  br i1 %cmp, label %exit, label %loop, !llvm.loop !1

exit:
  %call.lcssa = phi double [ %call, %loop ], [ %9, %middle.block ]
  ret double %call.lcssa
}

declare <4 x double> @llvm.masked.gather.v4f64.v4p0(<4 x ptr>, <4 x i1>, <4 x double>) #1

declare <4 x double> @llvm.minnum.v4f64(<4 x double>, <4 x double>) #2

declare i1 @llvm.vector.reduce.or.v4i1(<4 x i1>) #3

declare double @llvm.vector.reduce.fmin.v4f64(<4 x double>) #3

attributes #0 = { "target-cpu"="znver4" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(read) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = distinct !{!0, !2, !3}
!1 = distinct !{!1, !3, !2}
!2 = !{!"llvm.loop.isvectorized", i32 1}
!3 = !{!"llvm.loop.unroll.runtime.disable"}
