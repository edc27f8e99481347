; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabi -O3 < %s
; component: mve
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code in hardware-loops ;; get.active.lane.mask masked.scatter zext
; pass: hardware-loops
; defuse: shows code
; defuse: hide get.active.lane.mask in vector/masked.scatter
; defuse: hide zext in vector/masked.scatter
; defuse: hide argument in vector/get.active.lane.mask
; defuse: avoid vector/get.active.lane.mask
; defuse: avoid vector/masked.scatter
; defuse: gate hardware-loops
; witness: %p=&a[0], %x=6, %p2=<&b[0], &b[80], &b[80], &b[64]>; a: 8 bytes of noise 853, a[0..]=2e 79 03 5d; b: 84 bytes of count 3786 -> expected b+80 holds 03 00 00 00; got b+80 holds 79 00 00 00
; bug: tail-trip-count

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define void @f(ptr %p, i32 %x, <4 x ptr> %p2) #0 {
entry:
  br label %loop

loop:
  %phi = phi i32 [ 0, %entry ], [ %add, %loop ]
  %add = add i32 %phi, 1
  %call = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 0, i32 %x)
  %load = load <4 x i8>, ptr %p, align 8
  %zext = zext <4 x i8> %load to <4 x i32>
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> %zext, <4 x ptr> align 4 %p2, <4 x i1> %call)
  %cmp = icmp eq i32 %add, %x
  br i1 %cmp, label %exit, label %loop

exit:
  ret void
}

declare <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32, i32)

declare void @llvm.masked.scatter.v4i32.v4p0(<4 x i32>, <4 x ptr>, <4 x i1>)

attributes #0 = { "target-features"="+mve" }
