target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <3 x i8> @src(float %x) {
entry:
  %cmp = fcmp olt float 0.000000e+00, 0.000000e+00
  %cmp2 = fcmp olt float 0.000000e+00, %x
  %insert = insertelement <3 x i1> undef, i1 %cmp, i64 0
  %zext = zext <3 x i1> %insert to <3 x i8>
  ret <3 x i8> %zext
}

define <3 x i8> @tgt(float %x) {
entry:
  %0 = insertelement <2 x float> <float 0.000000e+00, float poison>, float %x, i32 1
  %1 = fcmp olt <2 x float> zeroinitializer, %0
  %2 = shufflevector <2 x i1> %1, <2 x i1> poison, <3 x i32> <i32 0, i32 poison, i32 poison>
  %zext = zext <3 x i1> %2 to <3 x i8>
  ret <3 x i8> %zext
}
