; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu -O1 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: base of a vector load: LLVM is cheaper
; cause: in block %entry Go selects PseudoVLE64_V_M8 %p, vl max and LLVM PseudoVLE64_V_M8 %p+128, vl reg
; acknowledged: Model behind: LLVM drops the pass-through of a load whose mask is full.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %load = load <31 x double>, ptr %p, align 8
  %call = call <31 x double> @llvm.floor.v31f64(<31 x double> %load)
  %call2 = call <31 x double> @llvm.masked.expandload.v31f64(ptr align 16 %p, <31 x i1> splat (i1 true), <31 x double> %call)
  store <31 x double> %call2, ptr %p, align 8
  ret void
}

declare <31 x double> @llvm.floor.v31f64(<31 x double>)

declare <31 x double> @llvm.masked.expandload.v31f64(ptr, <31 x i1>, <31 x double>)

attributes #0 = { vscale_range(2,2) "target-features"="+v" }
