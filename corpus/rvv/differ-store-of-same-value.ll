; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: only LLVM selects a vector store: Go is cheaper
; cause: in block %entry Go selects nothing and LLVM PseudoVSE8_V_MF8 %p, vl 1
; acknowledged: Missed optimization: a store of what was just loaded from there is not dropped.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p, <1 x ptr> %p2, <1 x i1> %c) #0 {
entry:
  %load = load <1 x i8>, ptr %p, align 2
  %load2 = load <1 x i8>, ptr %p, align 2
  store <1 x i8> %load2, ptr %p, align 2
  %select = select <1 x i1> %c, <1 x i8> splat (i8 1), <1 x i8> zeroinitializer
  %or = or <1 x i8> %select, %load
  call void @llvm.masked.scatter.v1i8.v1p0(<1 x i8> %or, <1 x ptr> align 2 %p2, <1 x i1> splat (i1 true))
  ret void
}

declare void @llvm.masked.scatter.v1i8.v1p0(<1 x i8>, <1 x ptr>, <1 x i1>)

attributes #0 = { "target-features"="+v" }
