target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define double @src(double %x) {
entry:
  %call = call double @llvm.maximum.f64(double nofpclass(zero) %x, double 0.000000e+00)
  ret double %x
}

declare double @llvm.maximum.f64(double, double)

define nofpclass(zero) double @tgt(double returned nofpclass(zero) %x) #0 {
entry:
  ret double %x
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
