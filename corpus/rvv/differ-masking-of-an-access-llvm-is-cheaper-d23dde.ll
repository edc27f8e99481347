; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu -O3 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: masking of an access: LLVM is cheaper
; cause: in block %entry Go selects PseudoVLSE8_V_MF4_MASK %p2, stride 0, vl 1 and LLVM PseudoVLSE8_V_MF4 %p2, stride 0, vl 1
; acknowledged: Model behind: LLVM's answer is the better one.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define <1 x i8> @f(ptr %p, ptr %p2) #0 {
entry:
  %load = load <1 x i32>, ptr %p, align 4
  %cmp = icmp ule <1 x i32> zeroinitializer, %load
  %call = call <1 x i8> @llvm.experimental.vp.strided.load.v1i8.p0.i64(ptr align 2 %p2, i64 0, <1 x i1> %cmp, i32 1)
  ret <1 x i8> %call
}

declare <1 x i8> @llvm.experimental.vp.strided.load.v1i8.p0.i64(ptr, i64, <1 x i1>, i32)

attributes #0 = { "target-features"="+zve32x,+zvl128b" }
