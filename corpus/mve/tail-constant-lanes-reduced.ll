; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabi -O3 < %s
; component: mve
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code in post-RA-sched ;; get.active.lane.mask select vector.reduce.or
; pass: post-RA-sched
; defuse: shows code
; defuse: hide get.active.lane.mask in vector/select
; defuse: hide argument in vector/get.active.lane.mask
; defuse: hide constant in vector/get.active.lane.mask
; defuse: avoid vector/get.active.lane.mask
; defuse: avoid vector/vector.reduce.or
; defuse: gate post-RA-sched
; witness: %x=1 -> expected the result is 0x1; got the result is 0x62626263
; bug: tail-constant-lanes

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define i32 @f(i32 %x) #0 {
entry:
  %add = add i32 %x, 1
  %and = and i32 %add, -2
  br label %loop

loop:
  %phi = phi i32 [ %add2, %loop ], [ 0, %entry ]
  %phi2 = phi i32 [ 0, %entry ], [ %or, %loop ]
  %add2 = add i32 %phi, 1
  %call = call <2 x i1> @llvm.get.active.lane.mask.v2i1.i32(i32 0, i32 %x)
  %select = select <2 x i1> %call, <2 x i32> splat (i32 1), <2 x i32> zeroinitializer
  %call2 = call i32 @llvm.vector.reduce.or.v2i32(<2 x i32> %select)
  %or = or i32 %phi2, %call2
  %cmp = icmp eq i32 %add2, %and
  br i1 %cmp, label %exit, label %loop

exit:
  ret i32 %or
}

declare <2 x i1> @llvm.get.active.lane.mask.v2i1.i32(i32, i32)

declare i32 @llvm.vector.reduce.or.v2i32(<2 x i32>)

attributes #0 = { "target-features"="+mve" }
