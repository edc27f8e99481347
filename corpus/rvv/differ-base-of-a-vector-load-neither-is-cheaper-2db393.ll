; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: base of a vector load: neither is cheaper
; cause: in block %entry Go selects PseudoVLUXEI32_V_MF2_MF2 %p, vl max and LLVM PseudoVLUXEI32_V_MF2_MF2 %p+8, vl max
; acknowledged: Even: the two answers are as good.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define <vscale x 1 x i32> @f(ptr %p) #0 {
entry:
  %call = call <vscale x 1 x i32> @llvm.stepvector.nxv1i32()
  %sub = sub <vscale x 1 x i32> splat (i32 1), %call
  %gep = getelementptr i64, ptr %p, <vscale x 1 x i32> %sub
  %call2 = call <vscale x 1 x i32> @llvm.masked.gather.nxv1i32.nxv1p0(<vscale x 1 x ptr> align 4 %gep, <vscale x 1 x i1> splat (i1 true), <vscale x 1 x i32> zeroinitializer)
  ret <vscale x 1 x i32> %call2
}

declare <vscale x 1 x i32> @llvm.stepvector.nxv1i32()

declare <vscale x 1 x i32> @llvm.masked.gather.nxv1i32.nxv1p0(<vscale x 1 x ptr>, <vscale x 1 x i1>, <vscale x 1 x i32>)

attributes #0 = { "target-features"="+v" }
