; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: wrong
; bad: 16 17 18 19 20 21 22
; finding: llvm-wrong: misaligned masked, strided or indexed access keeps its element width ;; masked.load
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows mir
; defuse: avoid vector/masked.load
; defuse: gate required
; witness: %p=&a[0], %m=<false, false, true, false>; a: 13 bytes of noise 3569, a[8..]=4f e6 3e 7e, at 0x6001aff3 -> expected an access in elements of at most 8 bits; got PseudoVLE32_V_M1_MASK at 0x6001aff3
; cause: Only unmasked VP accesses are rewritten to bytes. Masked, strided and indexed ones keep their element width at any alignment.
; report: none found
; found: fuzzing
; confirmed: the assembly has vle32.v on a pointer of alignment 1
; note: llvm/llvm-project#167745 fixes the unmasked case and leaves this one open.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define <4 x i32> @f(ptr %p, <4 x i1> %m) #0 {
  %v = call <4 x i32> @llvm.vp.load.v4i32.p0(ptr align 1 %p, <4 x i1> %m, i32 4)
  ret <4 x i32> %v
}

declare <4 x i32> @llvm.vp.load.v4i32.p0(ptr, <4 x i1>, i32)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
