; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: lanes move across a tail-predicated loop's predicate
; pass: hardware-loops
; defuse: shows code
; defuse: hide arm.mve.vctp in vector/masked.store
; defuse: hide shufflevector in vector/masked.store
; defuse: hide phi in vector/arm.mve.vctp
; defuse: avoid vector/arm.mve.vctp
; defuse: avoid vector/masked.store
; defuse: gate hardware-loops
; witness: %p=&a[0], %q=&b[0]; a: 128 bytes; b: 128 bytes, b[0..]=40 41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f ... -> a+0 holds 5c 5d 5e 5f 58 59 5a 5b 54 55 56 57 40 41 42 43; LLVM gives a+0 holds 00 00 00 00 58 59 5a 5b 54 55 56 57 40 41 42 43
; cause: An unmasked load comes under the loop's predicate, although a shuffle moves its last lanes into active ones.
; report: none found
; found: fuzzing
; confirmed: the assembly has the vldrw and the vmov.f32 of its last lane between dlstp and letp

target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p, ptr %q) #0 {
entry:
  br label %loop

loop:
  %left = phi i32 [ 7, %entry ], [ %left.next, %loop ]
  %from = phi ptr [ %q, %entry ], [ %from.next, %loop ]
  %active = call <4 x i1> @llvm.arm.mve.vctp32(i32 %left)
  %x = load <4 x i32>, ptr %from, align 4
  %from.next = getelementptr i32, ptr %from, i32 4
  %moved = shufflevector <4 x i32> %x, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %moved, ptr align 4 %p, <4 x i1> %active)
  %left.next = add i32 %left, -4
  %last = icmp sle i32 %left, 4
  br i1 %last, label %exit, label %loop

exit:
  ret void
}

attributes #0 = { "target-features"="+mve" }
