target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(<1 x i8> %x, ptr %p) {
entry:
  %alloca = alloca [8 x i8], align 4
  store double 0.000000e+00, ptr %alloca, align 4
  store <1 x i8> %x, ptr %alloca, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %p, ptr align 1 %alloca, i64 8, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @tgt(<1 x i8> %x, ptr %p) {
entry:
  %alloca.sroa.0 = alloca double, align 8
  store double 0.000000e+00, ptr %alloca.sroa.0, align 8
  store <1 x i8> %x, ptr %alloca.sroa.0, align 8
  %alloca.sroa.0.0.alloca.sroa.0.0.copyload = load double, ptr %alloca.sroa.0, align 8
  store double %alloca.sroa.0.0.alloca.sroa.0.0.copyload, ptr %p, align 1
  ret void
}
