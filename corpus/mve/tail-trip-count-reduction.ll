; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -O3 < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code in hardware-loops ;; get.active.lane.mask phi select vector.reduce.or
; pass: hardware-loops
; bug: tail-trip-count
; defuse: shows code
; defuse: hide arm.mve.vctp in vector/select
; defuse: hide select in vector/vector.reduce.or
; defuse: hide phi in vector/arm.mve.vctp
; defuse: avoid vector/arm.mve.vctp
; defuse: avoid vector/vector.reduce.or
; defuse: gate hardware-loops
; witness: no arguments -> expected the result is 0x1; got the result is 0x62626262
; found: fuzzing

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define i32 @f() #0 {
entry:
  br label %loop

loop:
  %phi = phi i32 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i32 [ 0, %entry ], [ %or, %loop ]
  %add = add i32 %phi, -4
  %call = call <4 x i1> @llvm.arm.mve.vctp32(i32 %phi)
  %select = select <4 x i1> %call, <4 x i32> splat (i32 1), <4 x i32> zeroinitializer
  %call2 = call i32 @llvm.vector.reduce.or.v4i32(<4 x i32> %select)
  %or = or i32 %phi2, %call2
  %cmp = icmp sgt i32 %phi, -1
  br i1 %cmp, label %loop, label %exit

exit:
  ret i32 %or
}

declare <4 x i1> @llvm.arm.mve.vctp32(i32)

declare i32 @llvm.vector.reduce.or.v4i32(<4 x i32>)

attributes #0 = { "target-features"="+mve" }
