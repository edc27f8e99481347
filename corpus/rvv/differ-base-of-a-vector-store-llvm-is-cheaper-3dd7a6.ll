; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: base of a vector store: LLVM is cheaper
; cause: in block %entry Go selects PseudoVSOXEI64_V_M1_MF8 -4, vl max and LLVM PseudoVSOXEI64_V_M1_MF8 0, vl max
; acknowledged: Model behind: LLVM's answer is the better one.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(<vscale x 1 x i64> %x, <vscale x 1 x ptr> %p, ptr %p2) #0 {
entry:
  %sub = sub <vscale x 1 x i64> %x, splat (i64 1)
  %gep = getelementptr i32, <vscale x 1 x ptr> %p, <vscale x 1 x i64> %sub
  %load = load <vscale x 1 x i64>, ptr %p2, align 8
  %call = call <vscale x 1 x i64> @llvm.smin.nxv1i64(<vscale x 1 x i64> %load, <vscale x 1 x i64> splat (i64 -1))
  %call2 = call <vscale x 1 x i64> @llvm.smax.nxv1i64(<vscale x 1 x i64> %call, <vscale x 1 x i64> zeroinitializer)
  %trunc = trunc <vscale x 1 x i64> %call2 to <vscale x 1 x i8>
  call void @llvm.masked.scatter.nxv1i8.nxv1p0(<vscale x 1 x i8> %trunc, <vscale x 1 x ptr> align 4 %gep, <vscale x 1 x i1> splat (i1 true))
  ret void
}

declare <vscale x 1 x i64> @llvm.smin.nxv1i64(<vscale x 1 x i64>, <vscale x 1 x i64>)

declare <vscale x 1 x i64> @llvm.smax.nxv1i64(<vscale x 1 x i64>, <vscale x 1 x i64>)

declare void @llvm.masked.scatter.nxv1i8.nxv1p0(<vscale x 1 x i8>, <vscale x 1 x ptr>, <vscale x 1 x i1>)

attributes #0 = { "target-features"="+v" }
