target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define ptr @src(ptr %p) {
entry:
  ret ptr %p
}

define align 4 ptr @tgt(ptr nofree readnone returned %p) #0 {
entry:
  ret ptr %p
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
