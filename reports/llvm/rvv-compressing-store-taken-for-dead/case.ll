; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64d < %s
; component: rvv
; flags: -target-abi=lp64d
; kind: wrong
; bad: 19 20 21 22
; good: 13 14 15 16 17 18
; finding: llvm-wrong: wrong machine code ;; masked.compressstore masked.store
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide argument in vector/masked.compressstore
; defuse: hide argument in vector/masked.store
; defuse: hide constant in vector/masked.store
; defuse: avoid vector/masked.compressstore
; defuse: avoid vector/masked.store
; defuse: gate required
; witness: %c=<false, true>, %p=&a[0]; a: 128 bytes of count 0, at 0x6001af80 -> expected a+0 holds 00 00 00 00 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f; got a+0 holds 00 01 00 00 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f
; cause: A compressing store is deleted as dead when a masked store with the same address and mask follows, although the two write other bytes.
; report: none found
; found: fuzzing
; confirmed: the assembly has only the masked vse16.v

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(<2 x i1> %c, ptr %p) #0 {
entry:
  call void @llvm.masked.compressstore.v2i16(<2 x i16> zeroinitializer, ptr align 2 %p, <2 x i1> %c)
  call void @llvm.masked.store.v2i16.p0(<2 x i16> zeroinitializer, ptr align 2 %p, <2 x i1> %c)
  ret void
}

declare void @llvm.masked.compressstore.v2i16(<2 x i16>, ptr, <2 x i1>)

declare void @llvm.masked.store.v2i16.p0(<2 x i16>, ptr, <2 x i1>)

attributes #0 = { "target-features"="+v" }
