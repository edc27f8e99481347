; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: only Go selects a scalar load: neither is cheaper
; cause: in block %entry Go selects FLW %p+4 and LLVM nothing
; acknowledged: Even: LLVM loads two lanes to use one, where Go loads a scalar.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %load = load <2 x float>, ptr %p, align 4
  %extract = extractelement <2 x float> %load, i32 1
  store volatile float %extract, ptr %p, align 4
  call void @llvm.masked.store.v8i32.p0(<8 x i32> zeroinitializer, ptr align 4 %p, <8 x i1> zeroinitializer)
  ret void
}

declare void @llvm.masked.store.v8i32.p0(<8 x i32>, ptr, <8 x i1>)

attributes #0 = { "target-features"="+v" }
