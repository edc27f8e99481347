; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 22
; good: 17 18 19 20 21
; finding: llvm-wrong: wrong machine code ;; ldexp
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid vector/ldexp
; defuse: gate required
; witness: no arguments -> expected lane 0 of the result is 0x0; got lane 0 of the result is 0xffffffff
; cause: With AVX-512 but no VL, ldexp hands vscalefps its exponents as integers.
; report: llvm/llvm-project#199263
; found: fuzzing
; confirmed: no conversion stands before vscalefps
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <2 x float> @f() #0 {
entry:
  %call = call <2 x float> @llvm.ldexp.v2f32.v2i32(<2 x float> zeroinitializer, <2 x i32> splat (i32 -1))
  ret <2 x float> %call
}

declare <2 x float> @llvm.ldexp.v2f32.v2i32(<2 x float>, <2 x i32>)

attributes #0 = { "target-features"="+avx512f" }
