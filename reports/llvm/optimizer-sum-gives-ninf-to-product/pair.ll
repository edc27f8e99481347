target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define float @src(float %x, float %x2) {
entry:
  %fneg = fneg float %x2
  %fmul = fmul float %x, %fneg
  %fadd = fadd ninf float 0.000000e+00, %fmul
  ret float %fadd
}

define float @tgt(float %x, float %x2) local_unnamed_addr #0 {
entry:
  %0 = fmul ninf float %x, %x2
  %fadd = fsub ninf float 0.000000e+00, %0
  ret float %fadd
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
