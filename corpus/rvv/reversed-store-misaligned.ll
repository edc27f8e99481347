; format: 1
; RUN: llc < %s
; component: rvv
; kind: wrong
; bad: 18 19 20 21 22
; finding: llvm-wrong: misaligned reversed access becomes a strided one
; pass: instruction selection, or a later pass that cannot be turned off
; bug: masked-vp-load-misaligned
; defuse: shows mir
; defuse: hide vp.reverse in vector/masked.store
; defuse: avoid vector/masked.store
; defuse: avoid vector/vp.reverse
; defuse: gate required
; witness: p at an odd address -> a byte-wide vse8.v; LLVM gives vsse32.v, which may trap (QEMU 7.2 does not)
; cause: A VP store of a reversed vector becomes a strided store without a check of its alignment, and so misses the rewrite to bytes.
; report: none found
; found: fuzzing
; confirmed: the assembly has vsse32.v on a pointer of alignment 1; without the reverse, llc 22 emits vse8.v

target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p, <2 x i32> %v) #0 {
  %r = call <2 x i32> @llvm.experimental.vp.reverse.v2i32(<2 x i32> %v, <2 x i1> <i1 1, i1 1>, i32 2)
  call void @llvm.vp.store.v2i32.p0(<2 x i32> %r, ptr align 1 %p, <2 x i1> <i1 1, i1 1>, i32 2)
  ret void
}

declare <2 x i32> @llvm.experimental.vp.reverse.v2i32(<2 x i32>, <2 x i1>, i32)
declare void @llvm.vp.store.v2i32.p0(<2 x i32>, ptr, <2 x i1>, i32)

attributes #0 = { nounwind vscale_range(2,1024) "target-features"="+m,+f,+d,+v" }
