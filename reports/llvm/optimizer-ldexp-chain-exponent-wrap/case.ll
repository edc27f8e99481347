; format: 1
; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' < %s
; component: optimizer
; kind: wrong
; bad: 18 19 20 21 22
; finding: llvm-wrong: value changed in instcombine ;; ldexp lshr
; pass: instcombine
; defuse: shows code
; defuse: hide ldexp in ldexp
; defuse: hide lshr in ldexp
; defuse: hide constant in lshr
; defuse: avoid ldexp
; defuse: gate instcombine
; witness: %x=5.25, %x2=-26 -> expected +Inf; got 0.0003204345703125
; cause: Two scalings are merged by adding their exponents, and the sum can wrap to a negative number.
; report: llvm/llvm-project#199274
; found: given
; confirmed: the case and the witness were read against the LangRef, by a model
; since: 2026-12-31

define double @f(double %x, i16 %x2) {
entry:
  %lshr = lshr i16 %x2, 1
  %call = call double @llvm.ldexp.f64.i16(double %x, i16 32767)
  %call2 = call double @llvm.ldexp.f64.i16(double %call, i16 %lshr)
  ret double %call2
}

declare double @llvm.ldexp.f64.i16(double, i16)
