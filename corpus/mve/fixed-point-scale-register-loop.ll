; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -O3 < %s
; component: mve
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fmul fpext fptosi.sat fptrunc
; pass: instruction selection, or a later pass that cannot be turned off
; bug: fixed-point-scale-register
; defuse: shows code
; defuse: hide fptrunc in vector/fptosi.sat
; defuse: hide fmul in vector/fpext
; defuse: hide fpext in vector/fptrunc
; defuse: avoid odd/vector/fptosi.sat
; defuse: avoid odd/vector/fmul
; defuse: gate required
; witness: %x=<0.09718765, 1.5550984, 0.051771324>, %x2=1 -> expected lane 0 of the result is 0x0; got lane 0 of the result is 0xc7
; found: fuzzing

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define <3 x i32> @f(<3 x float> %x, i32 %x2) #0 {
entry:
  br label %loop

loop:
  %fmul = fmul <3 x float> %x, splat (float 2.000000e+00)
  %fpext = fpext <3 x float> %fmul to <3 x double>
  %fptrunc = fptrunc <3 x double> %fpext to <3 x float>
  %call = call <3 x i32> @llvm.fptosi.sat.v3i32.v3f32(<3 x float> %fptrunc)
  %cmp = icmp eq i32 1, %x2
  br i1 %cmp, label %exit, label %loop

exit:
  ret <3 x i32> %call
}

declare <3 x i32> @llvm.fptosi.sat.v3i32.v3f32(<3 x float>)

attributes #0 = { "target-features"="+mve.fp" }
