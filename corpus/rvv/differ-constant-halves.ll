; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu -O1 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: width of a vector store: neither is cheaper
; cause: in block %entry Go selects PseudoVSE32_V_M1 %p, vl 4 and LLVM PseudoVSE64_V_M1 %p, vl 2
; acknowledged: Even: on RV32 Go stores the constant as four words, and LLVM as two doublewords.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  store <2 x i64> <i64 0, i64 1>, ptr %p, align 8
  ret void
}

attributes #0 = { "target-features"="+v" }
