; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: register group of an access: LLVM is cheaper
; cause: in block %entry Go selects PseudoVLE64_V_M2 %p, vl max and LLVM PseudoVLE64_V_M1 %p, vl max
; acknowledged: Model behind: LLVM loads only the register that holds a fixed part of a scalable vector.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define <2 x i64> @f(ptr %p) #0 {
entry:
  %load = load <vscale x 2 x i64>, ptr %p, align 8
  %call = call <2 x i64> @llvm.vector.extract.v2i64.nxv2i64(<vscale x 2 x i64> %load, i64 0)
  ret <2 x i64> %call
}

declare <2 x i64> @llvm.vector.extract.v2i64.nxv2i64(<vscale x 2 x i64>, i64)

attributes #0 = { "target-features"="+v" }
