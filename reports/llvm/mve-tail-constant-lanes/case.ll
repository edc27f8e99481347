; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code in hardware-loops ;; get.active.lane.mask masked.store select
; pass: hardware-loops
; defuse: shows code
; defuse: hide get.active.lane.mask in vector/masked.store
; defuse: hide get.active.lane.mask in vector/select
; defuse: hide select in vector/masked.store
; defuse: avoid vector/get.active.lane.mask
; defuse: avoid vector/masked.store
; defuse: gate hardware-loops
; witness: %p=&a[0]; a: 128 bytes of count 0 -> expected lane 3 of the result is 0x0; got lane 3 of the result is 0x1
; cause: The move that zeroes the inactive lanes comes under the loop's predicate, so they keep the previous iteration's value.
; report: none found
; found: fuzzing
; confirmed: the assembly has the vmov.i32 #0 between dlstp and letp

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define <4 x i32> @f(ptr %p) #0 {
entry:
  br label %loop

loop:
  %left = phi i32 [ 7, %entry ], [ %left.next, %loop ]
  %active = call <4 x i1> @llvm.arm.mve.vctp32(i32 %left)
  %x = select <4 x i1> %active, <4 x i32> splat (i32 1), <4 x i32> zeroinitializer
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %x, ptr align 4 %p, <4 x i1> %active)
  %left.next = add i32 %left, -4
  %last = icmp sle i32 %left, 4
  br i1 %last, label %exit, label %loop

exit:
  ret <4 x i32> %x
}

declare <4 x i1> @llvm.arm.mve.vctp32(i32)

declare void @llvm.masked.store.v4i32.p0(<4 x i32>, ptr, <4 x i1>)

attributes #0 = { "target-features"="+mve" }
