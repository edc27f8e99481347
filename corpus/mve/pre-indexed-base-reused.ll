; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve -O3 < %s
; component: mve
; kind: wrong
; bad: 15 16 17 18 19 20 21 22
; good: 13 14
; finding: llvm-wrong: wrong machine code ;; icmp masked.gather shufflevector
; pass: arm-prera-ldst-opt
; defuse: shows code
; defuse: hide masked.gather in vector/shufflevector
; defuse: hide getelementptr in vector/masked.gather
; defuse: hide icmp in vector/masked.gather
; defuse: avoid vector/masked.gather
; defuse: avoid single/vector/shufflevector
; defuse: gate arm-prera-ldst-opt
; witness: %p=&a[0], %x=<16, -3, 62, 33, -80, 17, 16, 16, 9, -1, 16, -1, ...>; a: 768 bytes, a[176..]=b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 ba bb bc bd be bf ... -> expected it returns; got it faults at 0x1
; cause: A store is rebased on the written-back address of a vector load, and that register is reused before the store.
; report: none found
; found: fuzzing
; confirmed: the assembly has vmov.u8 r1, q1[0] and then strb r1, [r1, #-175]

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p, <16 x i8> %x) #0 {
entry:
  %gep = getelementptr i8, ptr %p, i32 176
  %load = load <16 x i8>, ptr %gep, align 4
  %shuffle = shufflevector <16 x i8> %load, <16 x i8> zeroinitializer, <1 x i32> zeroinitializer
  %shuffle2 = shufflevector <1 x i8> %shuffle, <1 x i8> zeroinitializer, <2 x i32> zeroinitializer
  store <2 x i8> %shuffle2, ptr %p, align 1
  %gep2 = getelementptr i8, ptr %p, <16 x i32> zeroinitializer
  %gep3 = getelementptr i8, ptr %p, i32 272
  %load2 = load <16 x i8>, ptr %gep3, align 4
  %cmp = icmp slt <16 x i8> %load2, zeroinitializer
  %call = call <16 x i8> @llvm.masked.gather.v16i8.v16p0(<16 x ptr> align 1 %gep2, <16 x i1> %cmp, <16 x i8> zeroinitializer)
  %shuffle3 = shufflevector <16 x i8> %x, <16 x i8> %call, <16 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6, i32 9, i32 8, i32 11, i32 10, i32 13, i32 12, i32 15, i32 14>
  store <16 x i8> %shuffle3, ptr %p, align 4
  ret void
}

declare <16 x i8> @llvm.masked.gather.v16i8.v16p0(<16 x ptr>, <16 x i1>, <16 x i8>)

attributes #0 = { "target-features"="+mve" }
