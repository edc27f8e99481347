target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define float @src(float %x) {
entry:
  %fdiv = fdiv float %x, %x
  %fneg = fneg ninf float %fdiv
  ret float %fneg
}

define float @tgt(float %x) {
entry:
  %0 = fneg ninf float %x
  %fneg = fdiv ninf float %0, %x
  ret float %fneg
}
