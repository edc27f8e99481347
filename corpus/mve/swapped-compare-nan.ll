; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: compare with a scalar swapped although a lane may be NaN
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: allow nnan
; defuse: hide constant in vector/fcmp
; defuse: avoid vector/fcmp
; defuse: gate required
; witness: %x=<2.5, NaN, 6.4891e-20, 9.223372e+18> -> lane 1 of the result is 0xffffffff; LLVM gives lane 1 of the result is 0x0
; cause: A compare with zero or a splat has its operands exchanged and its condition mirrored, but lt and le hold for NaN where gt and ge do not.
; report: none found
; found: fuzzing
; confirmed: the assembly tests uge with vcmp.f32 ge, which is false for NaN

target triple = "thumbv8.1m.main-none-eabihf"

define <4 x i32> @f(<4 x float> %x) #0 {
  %test = fcmp uge <4 x float> %x, zeroinitializer
  %lanes = sext <4 x i1> %test to <4 x i32>
  ret <4 x i32> %lanes
}

attributes #0 = { "target-features"="+mve.fp" }
