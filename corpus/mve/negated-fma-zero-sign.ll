; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: negation folded into a fused multiply-add
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: allow nsz
; defuse: hide fma in fneg
; defuse: avoid fma
; defuse: avoid fneg
; defuse: gate required
; witness: a=0, b=4.25, c=-0 -> -0 (0x80000000); LLVM gives +0
; cause: fneg (fma a, b, c) is selected as vfnma without nsz; vfnma computes -c + -(a*b), which has the other sign when the sum is an exact zero.
; report: none found
; found: real code (the inverse MDCT of stb_vorbis)
; confirmed: the assembly is one vfnma.f32, and IEEE 754 gives (+0) + (-0) = +0 for both sums

target triple = "thumbv8.1m.main-unknown-none-eabihf"

define float @f(float %a, float %b, float %c) #0 {
  %m = call float @llvm.fma.f32(float %a, float %b, float %c)
  %r = fneg float %m
  ret float %r
}

attributes #0 = { "target-features"="+mve.fp" }
