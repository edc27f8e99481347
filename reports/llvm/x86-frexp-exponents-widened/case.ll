; format: 1
; RUN: llc -O0 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; frexp
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid vector/frexp
; defuse: gate required
; witness: %x=<-3.230194424156908e-205, -1> -> expected lane 2 of the result is 0xfffffd59; got lane 2 of the result is 0x2a7ba0c1
; cause: Where the vector of exponents needs widening, the unrolled frexp gives its fractions in their place.
; report: llvm/llvm-project#224127
; found: fuzzing
; confirmed: the assembly never loads the exponents that frexp stored
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define { <2 x double>, <2 x i32> } @f(<2 x double> %x) {
entry:
  %call = call { <2 x double>, <2 x i32> } @llvm.frexp.v2f64.v2i32(<2 x double> %x)
  ret { <2 x double>, <2 x i32> } %call
}

declare { <2 x double>, <2 x i32> } @llvm.frexp.v2f64.v2i32(<2 x double>)
