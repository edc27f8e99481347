; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: only Go selects a scalar load: Go is cheaper
; cause: in block %entry Go selects LBU %p+27 and LLVM nothing
; acknowledged: Missed optimization: a whole vector is loaded where one byte of it is used.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define <8 x i32> @f(ptr %p) #0 {
entry:
  %load = load <8 x i32>, ptr %p, align 1
  %shuffle = shufflevector <8 x i32> %load, <8 x i32> zeroinitializer, <8 x i32> <i32 6, i32 6, i32 6, i32 6, i32 6, i32 6, i32 6, i32 6>
  %lshr = lshr <8 x i32> %shuffle, splat (i32 31)
  ret <8 x i32> %lshr
}

attributes #0 = { "target-features"="+v" }
