target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %p) {
entry:
  %load = load float, ptr %p, align 4
  %fadd = fadd nnan float %load, 0.000000e+00
  %fadd2 = fadd float %fadd, 0.000000e+00
  %call = call float @llvm.sqrt.f32(float %fadd2)
  %gep = getelementptr float, ptr %p, i64 1
  %load2 = load float, ptr %gep, align 4
  %fadd3 = fadd float %load2, 0.000000e+00
  %call2 = call float @llvm.sqrt.f32(float %fadd3)
  store float %call, ptr %p, align 4
  %gep2 = getelementptr float, ptr %p, i64 1
  store float %call2, ptr %gep2, align 4
  ret void
}

declare float @llvm.sqrt.f32(float)

define void @tgt(ptr %p) {
entry:
  %0 = load <2 x float>, ptr %p, align 4
  %1 = fadd nnan <2 x float> %0, <float 0.000000e+00, float -0.000000e+00>
  %2 = fadd <2 x float> %1, zeroinitializer
  %3 = call <2 x float> @llvm.sqrt.v2f32(<2 x float> %2)
  store <2 x float> %3, ptr %p, align 4
  ret void
}

declare <2 x float> @llvm.sqrt.v2f32(<2 x float>) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
