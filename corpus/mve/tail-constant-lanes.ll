; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: tail predication leaves a value of the loop out of the inactive lanes
; pass: hardware-loops
; defuse: shows code
; defuse: hide arm.mve.vctp in vector/masked.store
; defuse: hide arm.mve.vctp in vector/select
; defuse: hide select in vector/masked.store
; defuse: avoid vector/arm.mve.vctp
; defuse: avoid vector/masked.store
; defuse: gate hardware-loops
; witness: %p=&a[0]; a: 128 bytes -> lane 3 of the result is 0x0; LLVM gives lane 3 of the result is 0x1
; cause: The move that zeroes the inactive lanes comes under the loop's predicate, so they keep the previous iteration's value.
; report: none found
; found: fuzzing
; confirmed: the assembly has the vmov.i32 #0 between dlstp and letp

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

attributes #0 = { "target-features"="+mve" }
