; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: base of a scalar load: neither is cheaper
; cause: in block %entry Go selects LD pool 352145793871092357 and LLVM LD reg
; acknowledged: Even: the two answers are as good.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define i64 @f(ptr %p, i8 %x) #0 {
entry:
  store i64 352145793871092357, ptr %p, align 2
  %extract = extractelement <10 x i64> zeroinitializer, i8 %x
  ret i64 %extract
}

attributes #0 = { "target-features"="+m,+v" }
