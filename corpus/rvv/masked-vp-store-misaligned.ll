; format: 1
; RUN: llc -mtriple=riscv32-unknown-linux-gnu < %s
; component: rvv
; kind: wrong
; bad: 22
; finding: llvm-wrong: misaligned masked, strided or indexed access keeps its element width ;; masked.store
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows mir
; defuse: avoid vector/masked.store
; defuse: gate required
; witness: %c=<true, false, false, true>, %p=&a[0], vscale=4; a: 12 bytes of noise 4021 -> expected an access in elements of at most 32 bits; got PseudoVSE64_V_M1_MASK at 0x6001aff4
; bug: masked-vp-load-misaligned

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(<vscale x 1 x i1> %c, ptr %p) #0 {
entry:
  call void @llvm.vp.store.nxv1i64.p0(<vscale x 1 x i64> zeroinitializer, ptr align 4 %p, <vscale x 1 x i1> %c, i32 1)
  ret void
}

declare void @llvm.vp.store.nxv1i64.p0(<vscale x 1 x i64>, ptr, <vscale x 1 x i1>, i32)

attributes #0 = { "target-features"="+v" }
