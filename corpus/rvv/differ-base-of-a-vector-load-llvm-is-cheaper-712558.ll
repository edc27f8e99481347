; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu -O1 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: base of a vector load: LLVM is cheaper
; cause: in block %entry Go selects PseudoVLUXEI64_V_M1_MF8 %p, vl 1 and LLVM PseudoVLUXEI64_V_M1_MF8 %p-8, vl 1
; acknowledged: Model behind: LLVM's answer is the better one.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define <vscale x 1 x i8> @f(ptr %p) #0 {
entry:
  %gep = getelementptr <vscale x 16 x i8>, ptr %p, i8 1
  %load = load <vscale x 1 x i32>, ptr %gep, align 4
  %gep2 = getelementptr <vscale x 16 x i8>, ptr %p, i8 1
  %load2 = load <vscale x 1 x i32>, ptr %gep2, align 4
  %cmp = icmp eq <vscale x 1 x i32> %load, %load2
  %sext = sext <vscale x 1 x i1> %cmp to <vscale x 1 x i8>
  %gep3 = getelementptr { i32, i32 }, ptr %p, <vscale x 1 x i8> %sext
  %call = call <vscale x 1 x i8> @llvm.vp.gather.nxv1i8.nxv1p0(<vscale x 1 x ptr> align 8 %gep3, <vscale x 1 x i1> splat (i1 true), i32 1)
  ret <vscale x 1 x i8> %call
}

declare <vscale x 1 x i8> @llvm.vp.gather.nxv1i8.nxv1p0(<vscale x 1 x ptr>, <vscale x 1 x i1>, i32)

attributes #0 = { "target-features"="+v" }
