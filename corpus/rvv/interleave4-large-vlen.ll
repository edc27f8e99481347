; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -O1 -target-abi=lp64d < %s
; component: rvv
; kind: wrong
; bad: 21 22
; finding: llvm-wrong: wrong machine code ;; vector.interleave
; pass: instruction selection, or a later pass that cannot be turned off
; bug: interleave3-large-vlen
; defuse: shows code
; defuse: avoid vector/vector.interleave
; defuse: gate required
; witness: no arguments -> expected lane 8 of the result is 0x1; got lane 8 of the result is 0xff
; found: fuzzing

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define <16 x i8> @f() #0 {
entry:
  %call = call <16 x i8> @llvm.vector.interleave4.v16i8(<4 x i8> splat (i8 1), <4 x i8> zeroinitializer, <4 x i8> zeroinitializer, <4 x i8> zeroinitializer)
  ret <16 x i8> %call
}

declare <16 x i8> @llvm.vector.interleave4.v16i8(<4 x i8>, <4 x i8>, <4 x i8>, <4 x i8>)

attributes #0 = { "target-features"="+v" }
