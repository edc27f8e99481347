; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: wrong
; bad: 16 17 18 19 20 21 22
; good: 13 14 15
; finding: llvm-wrong: misaligned masked, strided or indexed access keeps its element width in riscv-isel ;; load shufflevector
; pass: riscv-isel
; bug: splat-load-misaligned
; defuse: shows mir
; defuse: hide load in vector/shufflevector
; defuse: gate riscv-isel
; witness: %p=&a[0], %p2=&b[0]; a: 12 bytes of noise 363, at 0x6001aff4; b: 10 bytes of count 1845, b[0..]=38 39 3a 3b 3c 3d 3e 3f, at 0x60035ff6 -> expected an access in elements of at most 16 bits; got PseudoVLSE32_V_MF2 at 0x60035ff6
; found: fuzzing

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2) #0 {
entry:
  %load = load <2 x i32>, ptr %p2, align 2
  %shuffle = shufflevector <2 x i32> %load, <2 x i32> zeroinitializer, <2 x i32> zeroinitializer
  store <2 x i32> %shuffle, ptr %p, align 4
  ret void
}

attributes #0 = { "target-features"="+v,+unaligned-scalar-mem,+optimized-zero-stride-load" }
