; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -O3 < %s
; component: mve
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code in Transform predicated vector loops to use MVE tail predication ;; get.active.lane.mask phi select vector.reduce.and
; pass: Transform predicated vector loops to use MVE tail predication
; defuse: shows code
; defuse: hide get.active.lane.mask in vector/select
; defuse: hide select in vector/vector.reduce.and
; defuse: hide phi in vector/get.active.lane.mask
; defuse: avoid vector/get.active.lane.mask
; defuse: avoid vector/vector.reduce.and
; defuse: gate Transform predicated vector loops to use MVE tail predication
; witness: %x=9 -> expected the result is 0x0; got the result is 0x1
; bug: tail-constant-lanes

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define i32 @f(i32 %x) #0 {
entry:
  %add = add i32 %x, 3
  %and = and i32 %add, -4
  br label %loop

loop:
  %phi = phi i32 [ %add2, %loop ], [ 0, %entry ]
  %phi2 = phi i32 [ 1, %entry ], [ %and2, %loop ]
  %add2 = add i32 %phi, 4
  %call = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %phi, i32 %x)
  %select = select <4 x i1> %call, <4 x i32> splat (i32 1), <4 x i32> zeroinitializer
  %call2 = call i32 @llvm.vector.reduce.and.v4i32(<4 x i32> %select)
  %and2 = and i32 %phi2, %call2
  %cmp = icmp eq i32 %add2, %and
  br i1 %cmp, label %exit, label %loop

exit:
  ret i32 %and2
}

declare <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32, i32)

declare i32 @llvm.vector.reduce.and.v4i32(<4 x i32>)

attributes #0 = { "target-features"="+mve" }
