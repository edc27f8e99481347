target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define float @src(float noundef %x, ptr %p) {
entry:
  %call = call float @f2(float 0x7FF0000000000000, float 0.000000e+00, float %x, ptr %p)
  ret float %call
}

define float @f2(float %x, float %x2, float %x3, ptr %p) {
entry:
  %call = call nofpclass(inf) float @llvm.maximum.f32(float 0.000000e+00, float %x3)
  ret float %call
}

declare float @llvm.maximum.f32(float, float)

define noundef float @tgt(float noundef %x, ptr readnone captures(none) %p) local_unnamed_addr #0 {
entry:
  %call.i = tail call nofpclass(inf) float @llvm.maximum.f32(float %x, float 0.000000e+00)
  ret float %call.i
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
