target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <1 x float> @src(<1 x float> %x) {
entry:
  %fdiv = fdiv <1 x float> %x, %x
  %fneg = fneg ninf <1 x float> %fdiv
  ret <1 x float> %fneg
}

define <1 x float> @tgt(<1 x float> %x) {
entry:
  %0 = fneg ninf <1 x float> %x
  %fneg = fdiv ninf <1 x float> %0, %x
  ret <1 x float> %fneg
}
