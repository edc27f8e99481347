; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabi -O3 < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code in hardware-loops ;; get.active.lane.mask masked.scatter phi
; pass: hardware-loops
; bug: tail-trip-count
; defuse: shows code
; defuse: hide arm.mve.vctp in vector/masked.scatter
; defuse: hide phi in vector/arm.mve.vctp
; defuse: hide argument in vector/masked.scatter
; defuse: avoid vector/arm.mve.vctp
; defuse: avoid vector/masked.scatter
; defuse: gate hardware-loops
; witness: %p=<&a[0], &a[80], &a[88], &a[72]>; a: 128 bytes of count 0 -> expected a+72 holds 00 00 00 00 4c 4d 4e 4f 00 00 00 00 54 55 56 57; got a+72 holds 48 49 4a 4b 4c 4d 4e 4f 50 51 52 53 54 55 56 57
; found: fuzzing

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define void @f(<4 x ptr> %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi i32 [ 1, %entry ], [ %add, %loop ]
  %add = add i32 %phi, -4
  %call = call <4 x i1> @llvm.arm.mve.vctp32(i32 %phi)
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> zeroinitializer, <4 x ptr> align 4 %p, <4 x i1> %call)
  %cmp = icmp sgt i32 %phi, 0
  br i1 %cmp, label %loop, label %exit

exit:
  ret void
}

declare <4 x i1> @llvm.arm.mve.vctp32(i32)

declare void @llvm.masked.scatter.v4i32.v4p0(<4 x i32>, <4 x ptr>, <4 x i1>)

attributes #0 = { "target-features"="+mve" }
