; format: 1
; RUN: llc -mtriple=riscv32-unknown-linux-gnu < %s
; component: rvv
; kind: wrong
; bad: 22
; finding: llvm-wrong: misaligned masked, strided or indexed access keeps its element width in riscv-isel ;; masked.gather
; pass: riscv-isel
; defuse: shows mir
; defuse: hide constant in vector/masked.gather
; defuse: avoid vector/masked.gather
; defuse: gate riscv-isel
; witness: %p=<&a[0], &a[72]>; a: 75 bytes of count 956, a[0..]=2b 2c 2d 2e 2f 30 31 32 33 34 35 36 37 38 39 3a 3b 3c 3d 3e 3f 40 41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f 50 51 52 53 54 55 56 57 58 59 5a 5b 5c 5d 5e 5f 60 61 62 63 64 65 66 67 68 69 6a 6b 6c 6d 6e 94 95 96 97 98 99 -> expected an access in elements of at most 8 bits; got PseudoVLSE16_V_MF4 at 0x6001afb5
; bug: scalar-load-misaligned

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define <2 x i16> @f(<2 x ptr> %p) #0 {
entry:
  %call = call <2 x i16> @llvm.masked.gather.v2i16.v2p0(<2 x ptr> align 1 %p, <2 x i1> splat (i1 true), <2 x i16> zeroinitializer)
  ret <2 x i16> %call
}

declare <2 x i16> @llvm.masked.gather.v2i16.v2p0(<2 x ptr>, <2 x i1>, <2 x i16>)

attributes #0 = { "target-features"="+v,+unaligned-scalar-mem,+optimized-zero-stride-load" }
