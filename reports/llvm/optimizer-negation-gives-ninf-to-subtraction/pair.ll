target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define float @src(float %x) {
entry:
  %fsub = fsub float %x, %x
  %fneg = fneg ninf nsz float %fsub
  ret float %fneg
}

define float @tgt(float %x) {
entry:
  %fneg = fsub ninf nsz float %x, %x
  ret float %fneg
}
