target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i16 @src(i8 %x) #0 {
entry:
  br label %loop

loop:
  %phi = phi i16 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i16 [ -1, %entry ], [ %sub, %loop ]
  %sext = sext i8 %x to i16
  %mul = mul i16 %sext, 1
  %sub = sub nuw i16 %phi2, %mul
  %add = add i16 %phi, 1
  %cmp = icmp ne i16 %add, 16
  br i1 %cmp, label %loop, label %exit

exit:
  ret i16 %sub
}

define i16 @tgt(i8 %x) #0 {
entry:
  br label %vector.ph

vector.ph:
  %broadcast.splatinsert = insertelement <8 x i8> poison, i8 %x, i64 0
  %broadcast.splat = shufflevector <8 x i8> %broadcast.splatinsert, <8 x i8> poison, <8 x i32> zeroinitializer
  br label %vector.body

vector.body:
  %vec.phi = phi <4 x i16> [ <i16 -1, i16 0, i16 0, i16 0>, %vector.ph ], [ %partial.reduce, %vector.body ]
  %vec.phi1 = phi <4 x i16> [ zeroinitializer, %vector.ph ], [ %partial.reduce2, %vector.body ]
  %0 = sext <8 x i8> %broadcast.splat to <8 x i16>
  %1 = sub nuw <8 x i16> zeroinitializer, %0
  %partial.reduce = call <4 x i16> @llvm.vector.partial.reduce.add.v4i16.v8i16(<4 x i16> %vec.phi, <8 x i16> %1)
  %partial.reduce2 = call <4 x i16> @llvm.vector.partial.reduce.add.v4i16.v8i16(<4 x i16> %vec.phi1, <8 x i16> %1)
  br i1 true, label %middle.block, label %vector.body, !llvm.loop !0

middle.block:
  %bin.rdx = add <4 x i16> %partial.reduce2, %partial.reduce
  %2 = call i16 @llvm.vector.reduce.add.v4i16(<4 x i16> %bin.rdx)
  br label %exit

exit:
  ret i16 %2
}

declare <4 x i16> @llvm.vector.partial.reduce.add.v4i16.v8i16(<4 x i16>, <8 x i16>) #1

declare i16 @llvm.vector.reduce.add.v4i16(<4 x i16>) #1

attributes #0 = { "target-cpu"="neoverse-v2" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.isvectorized", i32 1}
!2 = !{!"llvm.loop.unroll.runtime.disable"}
