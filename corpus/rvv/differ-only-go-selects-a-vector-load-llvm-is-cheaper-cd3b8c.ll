; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu -O3 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: only Go selects a vector load: LLVM is cheaper
; cause: in block %entry Go selects PseudoVLE8_V_MF8 @g, vl max and LLVM nothing
; acknowledged: Model behind: LLVM's answer is the better one.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

@g = dso_local global [416 x i8] zeroinitializer, align 16

define void @f() #0 {
entry:
  %load = load <vscale x 1 x i8>, ptr @g, align 8
  %insert = insertelement <vscale x 1 x i8> %load, i8 0, i32 -1
  store <vscale x 1 x i8> %insert, ptr @g, align 8
  ret void
}

attributes #0 = { "target-features"="+v" }
