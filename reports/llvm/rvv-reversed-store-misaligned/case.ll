; format: 1
; RUN: llc -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: wrong
; bad: 18 19 20 21 22
; finding: llvm-wrong: misaligned reversed access becomes a strided one
; witness: %p=&a[0], %v=<1, 0xad216e6a>; a: 9 bytes -> expected an access in elements of at most 8 bits; got PseudoVSSE32_V_MF2 at 0x6001aff7
; cause: A VP store of a reversed vector becomes a strided store without a check of its alignment, and so misses the rewrite to bytes.
; report: none found
; found: fuzzing
; confirmed: the assembly has vsse32.v on a pointer of alignment 1; without the reverse, llc 22 emits vse8.v

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p, <2 x i32> %v) #0 {
  %r = call <2 x i32> @llvm.experimental.vp.reverse.v2i32(<2 x i32> %v, <2 x i1> <i1 true, i1 true>, i32 2)
  call void @llvm.vp.store.v2i32.p0(<2 x i32> %r, ptr align 1 %p, <2 x i1> <i1 true, i1 true>, i32 2)
  ret void
}

declare <2 x i32> @llvm.experimental.vp.reverse.v2i32(<2 x i32>, <2 x i1>, i32)

declare void @llvm.vp.store.v2i32.p0(<2 x i32>, ptr, <2 x i1>, i32)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
