; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu -O3 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: only Go selects a vector load: LLVM is cheaper
; cause: in block %entry Go selects PseudoVLE8_V_MF8 %p, vl 1 and LLVM nothing
; acknowledged: Model behind: LLVM folds a shift of zero, and so loads nothing.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %load = load <1 x i8>, ptr %p, align 1
  %ashr = ashr <1 x i8> zeroinitializer, %load
  call void @llvm.experimental.vp.strided.store.v1i8.p0.i16(<1 x i8> %ashr, ptr align 8 %p, i16 -40, <1 x i1> splat (i1 true), i32 1)
  ret void
}

declare void @llvm.experimental.vp.strided.store.v1i8.p0.i16(<1 x i8>, ptr, i16, <1 x i1>, i32)

attributes #0 = { "target-features"="+v" }
