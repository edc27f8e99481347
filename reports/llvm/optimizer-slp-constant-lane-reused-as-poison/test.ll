; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-grtev4-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target triple = "x86_64-grtev4-linux-gnu"

define void @f(ptr %p, <2 x double> %x) {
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
