; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu -O1 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: only Go selects a scalar load: Go is cheaper
; cause: in block %entry Go selects LWU %p+4 and LLVM nothing
; acknowledged: Missed optimization: one lane of the loaded vector is used, and a scalar load would do.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %call = call <8 x i32> @llvm.experimental.vp.strided.load.v8i32.p0.i64(ptr align 4 %p, i64 4, <8 x i1> zeroinitializer, i32 0)
  %load = load <8 x i32>, ptr %p, align 4
  %extract = extractelement <8 x i32> %load, i32 1
  %trunc = trunc i32 %extract to i8
  store i8 %trunc, ptr %p, align 4
  ret void
}

declare <8 x i32> @llvm.experimental.vp.strided.load.v8i32.p0.i64(ptr, i64, <8 x i1>, i32)

attributes #0 = { "target-features"="+v" }
