target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define float @src() {
entry:
  %select = select i1 undef, float 0.000000e+00, float 0.000000e+00
  ret float %select
}

define nofpclass(all) float @tgt() #0 {
entry:
  unreachable
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
