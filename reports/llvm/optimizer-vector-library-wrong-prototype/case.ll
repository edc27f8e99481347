; format: 1
; RUN: opt -passes=inject-tli-mappings -S -vector-library=SVML -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: crash
; bad: 18 19 20 21 22
; good: 13 14 15 16 17
; finding: llvm-crash: SIGSEGV at VFABI::createFunctionType in inject-tli-mappings
; pass: inject-tli-mappings
; defuse: shows crash
; defuse: crash SIGSEGV at VFABI::createFunctionType in inject-tli-mappings
; cause: A vector variant is declared for any function with the name of a library function, whatever its parameters.
; report: none found
; found: seeds
; confirmed: opt alone fails on it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  %call = call float @sinf(float 0.000000e+00, float 0.000000e+00)
  ret void
}

declare float @sinf(float, float)
