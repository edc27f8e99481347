; format: 1
; RUN: opt -passes='default<O2>' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: a flag on fdiv adds poison in instcombine ;; fdiv fpext fptrunc
; pass: instcombine
; defuse: shows code
; defuse: hide fdiv in fptrunc
; defuse: hide fpext in fdiv
; defuse: drop fdiv
; defuse: avoid fdiv
; defuse: avoid fpext
; defuse: gate instcombine
; witness: %x=1e-45, %x2=0.75 -> expected +Inf; got poison
; bug: narrowed-arithmetic-keeps-ninf

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define float @f(float %x, float %x2) {
entry:
  %fpext = fpext float %x2 to double
  %fpext2 = fpext float %x to double
  %fdiv = fdiv ninf double %fpext, %fpext2
  %fptrunc = fptrunc double %fdiv to float
  ret float %fptrunc
}
