; format: 1
; RUN: llc < %s
; component: rvv
; kind: wrong
; bad: 21 22
; finding: llvm-wrong: wrong code for a fixed-length vector.interleave
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/vector/vector.interleave
; defuse: gate required
; witness: a=<0,1,2,3>, b=<4,5,6,7>, c=<8,9,10,11>, run at VLEN=256 (right at 128) -> lane 4 is 5; LLVM gives 10
; cause: The interleaved fields go through a stack slot and are reloaded a whole register apart, which is not four lanes apart once VLEN exceeds the minimum.
; report: llvm/llvm-project#212642
; found: fuzzing
; confirmed: the assembly stores with vsseg3e32.v and reloads the second part from vlenb bytes on, not 16

target triple = "riscv64-unknown-linux-gnu"

define <12 x i32> @f(<4 x i32> %a, <4 x i32> %b, <4 x i32> %c) #0 {
  %v = call <12 x i32> @llvm.vector.interleave3.v12i32(<4 x i32> %a, <4 x i32> %b, <4 x i32> %c)
  ret <12 x i32> %v
}

declare <12 x i32> @llvm.vector.interleave3.v12i32(<4 x i32>, <4 x i32>, <4 x i32>)

attributes #0 = { nounwind vscale_range(2,1024) "target-features"="+m,+f,+d,+v" }
