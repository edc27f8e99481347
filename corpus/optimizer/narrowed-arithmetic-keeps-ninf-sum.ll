; format: 1
; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: a flag on fadd adds poison in instcombine ;; fadd fpext fptrunc
; pass: instcombine
; defuse: shows code
; defuse: hide fadd in fptrunc
; defuse: hide fpext in fadd
; defuse: drop fadd
; defuse: avoid fadd
; defuse: avoid fpext
; defuse: gate instcombine
; witness: %x=-3.4028235e+38 -> expected -Inf; got poison
; bug: narrowed-arithmetic-keeps-ninf

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define float @f(float %x) {
entry:
  %fpext = fpext float %x to double
  %fpext2 = fpext float %x to double
  %fadd = fadd ninf double %fpext, %fpext2
  %fptrunc = fptrunc double %fadd to float
  ret float %fptrunc
}
