; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

define double @f(double %x, i16 %x2) {
entry:
  %lshr = lshr i16 %x2, 1
  %call = call double @llvm.ldexp.f64.i16(double %x, i16 32767)
  %call2 = call double @llvm.ldexp.f64.i16(double %call, i16 %lshr)
  ret double %call2
}

declare double @llvm.ldexp.f64.i16(double, i16)
