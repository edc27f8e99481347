; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: tail predication replaces the loop's own trip count
; pass: hardware-loops
; defuse: shows code
; defuse: hide arm.mve.vctp in vector/masked.store
; defuse: hide phi in vector/arm.mve.vctp
; defuse: hide argument in vector/masked.store
; defuse: avoid vector/arm.mve.vctp
; defuse: avoid vector/masked.store
; defuse: gate hardware-loops
; witness: %p=&a[0], %x=<-1, -5, 5, 5>; a: 128 bytes -> a+4 holds fb ff ff ff 05 00 00 00 05 00 00 00 10 11 12 13; LLVM gives a+4 holds 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13
; cause: A loop with a vctp runs until the elements are used up, whatever its own exit test says.
; report: none found
; found: fuzzing
; confirmed: the assembly is dlstp.32 of 1 element, so it runs once where the IR runs twice

target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p, <4 x i32> %x) #0 {
entry:
  br label %loop

loop:
  %left = phi i32 [ 1, %entry ], [ %left.next, %loop ]
  %active = call <4 x i1> @llvm.arm.mve.vctp32(i32 %left)
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %x, ptr align 4 %p, <4 x i1> %active)
  %left.next = add i32 %left, -4
  %last = icmp sle i32 %left, 0
  br i1 %last, label %exit, label %loop

exit:
  ret void
}

attributes #0 = { "target-features"="+mve" }
