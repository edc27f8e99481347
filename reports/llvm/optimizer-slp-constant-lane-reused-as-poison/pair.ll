target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-grtev4-linux-gnu"

define void @src(ptr %p, <2 x double> %x) {
entry:
  %extract = extractelement <2 x double> <double poison, double 0.000000e+00>, i64 1
  %extract2 = extractelement <2 x double> %x, i64 0
  %extract3 = extractelement <2 x double> zeroinitializer, i64 1
  %fmul = fmul double %extract3, %extract2
  %extract4 = extractelement <2 x double> zeroinitializer, i64 0
  %fmul2 = fmul double %extract4, %extract
  %fadd = fadd double %fmul, %fmul2
  store double %fadd, ptr %p, align 16
  ret void
}

define void @tgt(ptr %p, <2 x double> %x) {
entry:
  %0 = shufflevector <2 x double> %x, <2 x double> poison, <2 x i32> <i32 poison, i32 0>
  %1 = fmul <2 x double> zeroinitializer, %0
  %2 = extractelement <2 x double> %1, i32 0
  %3 = extractelement <2 x double> %1, i32 1
  %fadd = fadd double %3, %2
  store double %fadd, ptr %p, align 16
  ret void
}
