; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve -O2 < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code in a tail-predicated loop ;; add arm.mve.vctp16 icmp masked.load masked.store phi select
; pass: hardware-loops
; defuse: shows code
; defuse: hide arm.mve.vctp in vector/masked.load
; defuse: hide arm.mve.vctp in vector/masked.store
; defuse: hide masked.load in vector/select
; defuse: avoid vector/arm.mve.vctp
; defuse: avoid vector/masked.load
; defuse: gate hardware-loops
; witness: p = 0 1 2 ... -> lane 7 of the result is 1; LLVM gives 0
; cause: A select that is read after the loop is put under tail predication, so its inactive lanes are never written.
; report: none found
; found: fuzzing
; confirmed: the assembly has the vpt and the vmovt between dlstp and letp

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define <8 x i16> @f(ptr %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi i32 [ 15, %entry ], [ %add, %loop ]
  %add = add i32 %phi, -8
  %call = call <8 x i1> @llvm.arm.mve.vctp16(i32 %phi)
  %call2 = call <8 x i16> @llvm.masked.load.v8i16.p0(ptr %p, i32 2, <8 x i1> %call, <8 x i16> zeroinitializer)
  %cmp = icmp sge <8 x i16> %call2, zeroinitializer
  %select = select <8 x i1> %cmp, <8 x i16> <i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1>, <8 x i16> %call2
  call void @llvm.masked.store.v8i16.p0(<8 x i16> %select, ptr %p, i32 4, <8 x i1> %call)
  %cmp2 = icmp sle i32 %phi, 8
  br i1 %cmp2, label %exit, label %loop

exit:
  ret <8 x i16> %select
}

declare <8 x i1> @llvm.arm.mve.vctp16(i32)

declare <8 x i16> @llvm.masked.load.v8i16.p0(ptr, i32, <8 x i1>, <8 x i16>)

declare void @llvm.masked.store.v8i16.p0(<8 x i16>, ptr, i32, <8 x i1>)

attributes #0 = { "target-features"="+mve" }
