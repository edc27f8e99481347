target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define nofpclass(zero) double @src(double noundef %x) {
entry:
  %bitcast = bitcast double %x to i64
  %bitcast2 = bitcast i64 %bitcast to double
  ret double %bitcast2
}

define noundef nofpclass(zero) double @tgt(double noundef returned %x) local_unnamed_addr #0 {
entry:
  ret double %x
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
