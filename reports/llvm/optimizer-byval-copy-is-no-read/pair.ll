target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @src(ptr %p) {
entry:
  %call = call float @f2(float 0.000000e+00, float 0.000000e+00, ptr %p)
  ret void
}

define float @f2(float %x, float %x2, ptr byval(float) %p) {
entry:
  ret float 0.000000e+00
}

define void @tgt(ptr readnone captures(none) %p) #0 {
entry:
  %call = call float @f2(float 0.000000e+00, float 0.000000e+00, ptr %p)
  ret void
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
