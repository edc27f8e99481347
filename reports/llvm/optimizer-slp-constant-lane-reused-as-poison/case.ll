; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-grtev4-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 17 18 19 20 21 22
; good: 13 14 15 16
; finding: llvm-wrong: poison appeared in slp-vectorizer ;; extractelement fadd fmul
; pass: slp-vectorizer
; defuse: shows code
; defuse: hide fmul in fadd
; defuse: hide extractelement in fmul
; defuse: hide constant in vector/extractelement
; defuse: avoid fadd
; defuse: avoid fmul
; defuse: gate slp-vectorizer
; witness: %p=&a[0], %x=<165.53171416481246, 3>; a: 16 bytes of count 0 -> expected 00 00 00 00 00 00 00 00; got poison poison poison poison poison poison poison poison
; cause: SLP takes a lane that is extracted from a partly poison constant for a poison lane of its shuffle.
; report: none found
; found: seeds
; confirmed: the output multiplies by a poison lane
; since: 2026-12-31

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
