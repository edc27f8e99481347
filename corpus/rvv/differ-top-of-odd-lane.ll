; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu -O3 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: extension or register of a scalar access: neither is cheaper
; cause: in block %entry Go selects LHU %p+4 and LLVM LH %p+4
; acknowledged: Even: the top piece of an i48 lane is shifted up and masked, so either extension of its load will do.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define i64 @f(ptr %p) #0 {
entry:
  %load = load <2 x i48>, ptr %p, align 8
  %extract = extractelement <2 x i48> %load, i32 0
  %zext = zext i48 %extract to i64
  ret i64 %zext
}

attributes #0 = { "target-features"="+v" }
