target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <1 x half> @src(<1 x half> %x, <1 x half> %x2) {
entry:
  %fneg = fneg <1 x half> %x2
  %fmul = fmul <1 x half> %x, %fneg
  %fadd = fadd ninf <1 x half> zeroinitializer, %fmul
  ret <1 x half> %fadd
}

define <1 x half> @tgt(<1 x half> %x, <1 x half> %x2) local_unnamed_addr #0 {
entry:
  %0 = fmul ninf <1 x half> %x, %x2
  %fadd = fsub ninf <1 x half> zeroinitializer, %0
  ret <1 x half> %fadd
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
