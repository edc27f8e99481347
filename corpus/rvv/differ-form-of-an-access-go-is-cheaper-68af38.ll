; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: form of an access: Go is cheaper
; cause: in block %entry Go selects LW %p and LLVM PseudoVLSE32_V_M1 %p, stride 0, vl 4
; acknowledged: Model behind: Go does not model how a returned vector of an unsupported element is built.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define <2 x i48> @f(ptr %p) #0 {
entry:
  %load = load <2 x i48>, ptr %p, align 8
  ret <2 x i48> %load
}

attributes #0 = { "target-features"="+v,+optimized-zero-stride-load" }
