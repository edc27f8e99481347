; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: base of a scalar load: Go is cheaper
; cause: in block %entry Go selects LH %p+reg and LLVM LH reg
; acknowledged: Missed optimization: one variable lane of a loaded vector could be loaded alone.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define i16 @f(i16 %x, ptr %p) #0 {
entry:
  %load = load <24 x i16>, ptr %p, align 4
  %extract = extractelement <24 x i16> %load, i16 %x
  ret i16 %extract
}

attributes #0 = { "target-features"="+m,+v" }
