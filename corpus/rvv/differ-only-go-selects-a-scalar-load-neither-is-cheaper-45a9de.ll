; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu -O1 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: only Go selects a scalar load: neither is cheaper
; cause: in block %entry Go selects LBU %p+reg and LLVM nothing
; acknowledged: Even: the two answers are as good.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p, i16 %x) #0 {
entry:
  %load = load <2 x i16>, ptr %p, align 4
  %extract = extractelement <2 x i16> %load, i16 %x
  %trunc = trunc i16 %extract to i8
  store i8 %trunc, ptr %p, align 2
  ret void
}

attributes #0 = { "target-features"="+v" }
