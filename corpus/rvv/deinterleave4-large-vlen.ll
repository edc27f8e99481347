; format: 1
; RUN: llc -mtriple=riscv32-unknown-linux-gnu -O3 -target-abi=ilp32d < %s
; component: rvv
; kind: wrong
; bad: 21 22
; finding: llvm-wrong: wrong machine code ;; vector.deinterleave
; pass: instruction selection, or a later pass that cannot be turned off
; bug: deinterleave3-large-vlen
; defuse: shows code
; defuse: avoid vector/vector.deinterleave
; defuse: gate required
; witness: no arguments -> expected lane 16 of the result is 0x0; got lane 16 of the result is 0xffffffff
; found: fuzzing

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define { <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32> } @f() #0 {
entry:
  %call = call { <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32> } @llvm.vector.deinterleave8.v32i32(<32 x i32> zeroinitializer)
  ret { <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32> } %call
}

declare { <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32> } @llvm.vector.deinterleave8.v32i32(<32 x i32>)

attributes #0 = { "target-features"="+v" }
