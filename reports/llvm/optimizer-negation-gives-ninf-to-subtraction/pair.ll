target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define half @src(half %x) {
entry:
  %fsub = fsub half %x, %x
  %fneg = fneg ninf nsz half %fsub
  ret half %fneg
}

define half @tgt(half %x) {
entry:
  %fneg = fsub ninf nsz half %x, %x
  ret half %fneg
}
