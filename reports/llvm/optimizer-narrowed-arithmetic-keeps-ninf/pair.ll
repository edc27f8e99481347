target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define float @src(float %x) {
entry:
  %fpext = fpext float %x to double
  %fmul = fmul ninf double 2.000000e+00, %fpext
  %fptrunc = fptrunc double %fmul to float
  ret float %fptrunc
}

define float @tgt(float %x) {
entry:
  %fptrunc = fmul ninf float %x, 2.000000e+00
  ret float %fptrunc
}
