; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: width of a scalar load: Go is cheaper
; cause: in block %entry Go selects FLD %p and LLVM LHU %p
; acknowledged: Model behind: Go keeps a misaligned double whole on RV32, where LLVM loads it in pieces.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %load = load <2 x double>, ptr %p, align 2
  %shuffle = shufflevector <2 x double> %load, <2 x double> zeroinitializer, <2 x i32> zeroinitializer
  store <2 x double> %shuffle, ptr %p, align 8
  ret void
}

attributes #0 = { "target-features"="+v" }
