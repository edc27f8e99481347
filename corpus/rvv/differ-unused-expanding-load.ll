; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu -O1 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: only LLVM selects a vector load: Go is cheaper
; cause: in block %entry Go selects nothing and LLVM PseudoVLE8_V_MF8 %p2, vl 1
; acknowledged: Missed optimization: the pass-through of an unused expanding load is still loaded.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2) #0 {
entry:
  %load = load <1 x i8>, ptr %p2, align 1
  %call = call <1 x i8> @llvm.masked.expandload.v1i8(ptr align 4 %p, <1 x i1> splat (i1 true), <1 x i8> %load)
  store <1 x i8> zeroinitializer, ptr %p, align 1
  ret void
}

declare <1 x i8> @llvm.masked.expandload.v1i8(ptr, <1 x i1>, <1 x i8>)

attributes #0 = { "target-features"="+v" }
