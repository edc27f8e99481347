; format: 1
; RUN: llc -mtriple=riscv32-unknown-linux-gnu -target-abi=ilp32d < %s
; component: rvv
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fcmp masked.compressstore select
; pass: instruction selection, or a later pass that cannot be turned off
; bug: aarch64/select-as-minimum-of-zeros
; defuse: shows code
; defuse: allow nsz
; defuse: hide fcmp in vector/select
; defuse: hide argument in vector/fcmp
; defuse: hide constant in vector/fcmp
; defuse: avoid vector/masked.compressstore
; defuse: avoid vector/fcmp
; defuse: gate required
; witness: %p=&a[128], %x=<-0, 37.051247>; a: 256 bytes of noise 1927 -> expected a+128 holds 00 00 00 80 7a 34 14 42 f0 78 a7 2b c4 2f c3 8a; got a+128 holds 00 00 00 00 7a 34 14 42 f0 78 a7 2b c4 2f c3 8a

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p, <2 x float> %x) #0 {
entry:
  %cmp = fcmp ult <2 x float> %x, zeroinitializer
  %select = select <2 x i1> %cmp, <2 x float> zeroinitializer, <2 x float> %x
  call void @llvm.masked.compressstore.v2f32(<2 x float> %select, ptr align 4 %p, <2 x i1> <i1 true, i1 true>)
  ret void
}

declare void @llvm.masked.compressstore.v2f32(<2 x float>, ptr, <2 x i1>)

attributes #0 = { "target-features"="+v" }
