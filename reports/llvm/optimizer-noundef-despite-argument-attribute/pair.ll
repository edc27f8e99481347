target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define float @src(float noundef %x) {
entry:
  %call = call float @llvm.ceil.f32(float nofpclass(sub) %x)
  ret float %call
}

declare float @llvm.ceil.f32(float)

define noundef float @tgt(float noundef %x) local_unnamed_addr #0 {
entry:
  %call = tail call float @llvm.ceil.f32(float nofpclass(sub) %x)
  ret float %call
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
