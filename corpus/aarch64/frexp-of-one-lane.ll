; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; frexp
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid single/vector/frexp
; defuse: gate required
; witness: %x=<-3.230194424156908e-205> -> expected lane 1 of the result is 0xfffffd59; got lane 1 of the result is 0x2a7ba0c1
; bug: x86/frexp-exponents-widened

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define { <1 x double>, <1 x i32> } @f(<1 x double> %x) {
entry:
  %call = call { <1 x double>, <1 x i32> } @llvm.frexp.v1f64.v1i32(<1 x double> %x)
  ret { <1 x double>, <1 x i32> } %call
}

declare { <1 x double>, <1 x i32> } @llvm.frexp.v1f64.v1i32(<1 x double>)
