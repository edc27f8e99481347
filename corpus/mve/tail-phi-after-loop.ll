; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf < %s
; component: mve
; kind: wrong
; bad: 14 15 16 17 18 19 20 21 22
; good: 13
; finding: llvm-wrong: tail predication loses a phi that is read after the loop
; pass: early-machinelicm
; defuse: shows code
; defuse: hide arm.mve.vctp in vector/masked.store
; defuse: hide phi in vector/arm.mve.vctp
; defuse: hide constant in vector/masked.store
; defuse: avoid vector/arm.mve.vctp
; defuse: avoid vector/masked.store
; defuse: gate early-machinelicm
; witness: %p=&a[0], %x=<104, 8, 16, 6, 8, 21, -6, -15>; a: 128 bytes -> a+0 holds 6a 0a 12 08 0a 17 fc f3 08 09 0a 0b 0c 0d 0e 0f; LLVM gives a+0 holds 4c 52 52 56 1f 66 00 00 08 09 0a 0b 0c 0d 0e 0f
; cause: The copies that carry a vector phi out of a tail-predicated loop are deleted.
; report: none found
; found: fuzzing
; confirmed: the assembly stores q3, which nothing has written

target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p, <8 x i8> %x) #0 {
entry:
  br label %loop

loop:
  %phi = phi i32 [ %add, %loop ], [ 15, %entry ]
  %phi2 = phi <8 x i8> [ zeroinitializer, %entry ], [ %add2, %loop ]
  %add = add i32 %phi, -8
  %call = call <8 x i1> @llvm.arm.mve.vctp16(i32 %phi)
  call void @llvm.masked.store.v8i8.p0(<8 x i8> zeroinitializer, ptr align 1 %p, <8 x i1> %call)
  %add2 = add <8 x i8> %x, splat (i8 2)
  %cmp = icmp sle i32 %phi, 8
  br i1 %cmp, label %exit, label %loop

exit:
  store <8 x i8> %phi2, ptr %p, align 4
  ret void
}

attributes #0 = { "target-features"="+mve" }
