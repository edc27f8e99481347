; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabi -O2 < %s
; component: mve
; kind: wrong
; bad: 17 18 19 20 21 22
; good: 13 14 15 16
; finding: llvm-wrong: wrong machine code in Transform predicated vector loops to use MVE tail predication ;; add get.active.lane.mask phi
; pass: Transform predicated vector loops to use MVE tail predication
; bug: lane-mask-late-start
; defuse: shows code
; defuse: tame phi
; defuse: hide phi in vector/get.active.lane.mask
; defuse: hide constant in vector/get.active.lane.mask
; defuse: avoid vector/get.active.lane.mask
; defuse: gate Transform predicated vector loops to use MVE tail predication
; witness: no arguments -> expected lane 0 of the result is 0x0; got lane 0 of the result is 0x1
; found: fuzzing

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define <4 x i1> @f() #0 {
entry:
  %add = add i32 9, 3
  %add2 = add i32 %add, 12
  br label %loop

loop:
  %phi = phi i32 [ 12, %entry ], [ %add3, %loop ]
  %add3 = add i32 %phi, 4
  %call = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %phi, i32 9)
  %cmp = icmp eq i32 %add3, %add2
  br i1 %cmp, label %exit, label %loop

exit:
  ret <4 x i1> %call
}

declare <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32, i32)

attributes #0 = { "target-features"="+mve" }
