; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: masking of an access: Go is cheaper
; cause: in block %entry Go selects PseudoVSE8_V_MF8_MASK %p, vl max and LLVM PseudoVSE8_V_MF8 %p, vl max
; acknowledged: Missed optimization: storing a select of the loaded lanes back could be one masked store.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(<vscale x 1 x i1> %c, ptr %p) #0 {
entry:
  %load = load <vscale x 1 x i8>, ptr %p, align 8
  %select = select <vscale x 1 x i1> %c, <vscale x 1 x i8> zeroinitializer, <vscale x 1 x i8> %load
  store <vscale x 1 x i8> %select, ptr %p, align 8
  ret void
}

attributes #0 = { "target-features"="+v" }
