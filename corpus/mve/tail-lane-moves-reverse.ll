; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabi -O3 < %s
; component: mve
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code in hardware-loops ;; get.active.lane.mask load masked.store vector.reverse
; pass: hardware-loops
; defuse: shows code
; defuse: hide get.active.lane.mask in vector/masked.store
; defuse: hide vector.reverse in vector/masked.store
; defuse: hide load in vector/vector.reverse
; defuse: avoid vector/get.active.lane.mask
; defuse: avoid vector/masked.store
; defuse: gate hardware-loops
; witness: %x=4, %p=&a[0]; a: 128 bytes of count 0, a[0..]=00 01 02 03 -> expected a+0 holds 00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f; got a+0 holds 03 02 01 00 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f
; bug: tail-lane-moves

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define void @f(i32 %x, ptr %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi i32 [ 0, %entry ], [ %add, %loop ]
  %add = add i32 %phi, 1
  %call = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 0, i32 %x)
  %load = load <4 x i8>, ptr %p, align 1
  %call2 = call <4 x i8> @llvm.vector.reverse.v4i8(<4 x i8> %load)
  call void @llvm.masked.store.v4i8.p0(<4 x i8> %call2, ptr align 1 %p, <4 x i1> %call)
  %cmp = icmp eq i32 %add, %x
  br i1 %cmp, label %exit, label %loop

exit:
  ret void
}

declare <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32, i32)

declare <4 x i8> @llvm.vector.reverse.v4i8(<4 x i8>)

declare void @llvm.masked.store.v4i8.p0(<4 x i8>, ptr, <4 x i1>)

attributes #0 = { "target-features"="+mve" }
