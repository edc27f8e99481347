; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: width of the offsets: neither is cheaper
; cause: in block %entry Go selects PseudoVLUXEI64_V_M1_MF8 0, vl 1 and LLVM PseudoVLUXEI8_V_MF8_MF8 %p, vl 1
; acknowledged: Model behind: LLVM takes pointers whose other lane is poison for a splat.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define <2 x i8> @f(ptr %p, <2 x ptr> %p2) #0 {
entry:
  %insert = insertelement <2 x ptr> %p2, ptr %p, i32 -1
  %insert2 = insertelement <2 x ptr> %insert, ptr %p, i32 0
  %call = call <2 x i8> @llvm.vp.gather.v2i8.v2p0(<2 x ptr> align 1 %insert2, <2 x i1> splat (i1 true), i32 1)
  ret <2 x i8> %call
}

declare <2 x i8> @llvm.vp.gather.v2i8.v2p0(<2 x ptr>, <2 x i1>, i32)

attributes #0 = { "target-features"="+v" }
