; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -O3 < %s
; component: rvv
; kind: wrong
; bad: 22
; finding: llvm-wrong: misaligned masked, strided or indexed access keeps its element width in riscv-isel ;; masked.expandload
; pass: riscv-isel
; defuse: shows mir
; defuse: hide constant in vector/masked.expandload
; defuse: avoid vector/masked.expandload
; defuse: gate riscv-isel
; witness: %p=&a[0]; a: 20 bytes of faint 2001, a[0..]=00 00 00 00 00 00 00 00 00 00 01 03 00 02 01 00, at 0x6001afec -> expected an access in elements of at most 32 bits; got PseudoVLSE64_V_M1 at 0x6001afec
; bug: splat-load-misaligned

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define <2 x i64> @f(ptr %p) #0 {
entry:
  %call = call <2 x i64> @llvm.masked.expandload.v2i64(ptr align 4 %p, <2 x i1> splat (i1 true), <2 x i64> zeroinitializer)
  ret <2 x i64> %call
}

declare <2 x i64> @llvm.masked.expandload.v2i64(ptr, <2 x i1>, <2 x i64>)

attributes #0 = { "target-features"="+v,+unaligned-scalar-mem,+optimized-zero-stride-load" }
