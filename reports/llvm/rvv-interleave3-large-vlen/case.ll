; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64d < %s
; component: rvv
; kind: wrong
; bad: 21 22
; finding: llvm-wrong: wrong machine code ;; vector.interleave
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/vector/vector.interleave
; defuse: gate required
; witness: %a=<0x89a6010c, 0x80000001, 0x27ccdf79, 0>, %b=<100, 0xafce2902, -1, -9>, %c=<0x7ffffffe, 0xf2830f3a, 0xe4051cb1, 0x80000000> -> expected lane 4 of the result is 0xafce2902; got lane 4 of the result is 0xe4051cb1
; cause: The interleaved fields go through a stack slot and are reloaded a whole register apart, which is not four lanes apart once VLEN exceeds the minimum.
; report: llvm/llvm-project#212642
; found: fuzzing
; confirmed: the assembly stores with vsseg3e32.v and reloads the second part from vlenb bytes on, not 16

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define <12 x i32> @f(<4 x i32> %a, <4 x i32> %b, <4 x i32> %c) #0 {
  %v = call <12 x i32> @llvm.vector.interleave3.v12i32(<4 x i32> %a, <4 x i32> %b, <4 x i32> %c)
  ret <12 x i32> %v
}

declare <12 x i32> @llvm.vector.interleave3.v12i32(<4 x i32>, <4 x i32>, <4 x i32>)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
