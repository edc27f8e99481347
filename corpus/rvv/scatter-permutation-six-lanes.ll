; format: 1
; RUN: llc -mtriple=riscv32-unknown-linux-gnu -O1 -target-abi=ilp32d < %s
; component: rvv
; kind: wrong
; bad: 18 19 20 21 22
; good: 13 14 15 16 17
; finding: llvm-wrong: wrong machine code ;; getelementptr masked.scatter shufflevector
; pass: instruction selection, or a later pass that cannot be turned off
; bug: scatter-permutation
; defuse: shows code
; defuse: hide getelementptr in vector/masked.scatter
; defuse: hide constant in vector/masked.scatter
; defuse: hide shufflevector in vector/getelementptr
; defuse: avoid odd/vector/masked.scatter
; defuse: avoid odd/vector/shufflevector
; defuse: gate required
; witness: %x=<8, 1, -3, 50, -12, 64>, %p=<&a[0], &a[16], &a[16], &a[64], &a[72], &a[0]>; a: 128 bytes of count 0 -> expected a+0 holds 01 08 32 40 f4 fd 06 07 08 09 0a 0b 0c 0d 0e 0f; got a+0 holds 01 08 40 fd f4 32 06 07 08 09 0a 0b 0c 0d 0e 0f
; found: fuzzing

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(<6 x i8> %x, <6 x ptr> %p) #0 {
entry:
  %shuffle = shufflevector <6 x ptr> %p, <6 x ptr> %p, <6 x i32> zeroinitializer
  %gep = getelementptr i8, <6 x ptr> %shuffle, <6 x i8> <i8 1, i8 0, i8 5, i8 2, i8 4, i8 3>
  call void @llvm.masked.scatter.v6i8.v6p0(<6 x i8> %x, <6 x ptr> align 1 %gep, <6 x i1> splat (i1 true))
  ret void
}

declare void @llvm.masked.scatter.v6i8.v6p0(<6 x i8>, <6 x ptr>, <6 x i1>)

attributes #0 = { "target-features"="+v" }
