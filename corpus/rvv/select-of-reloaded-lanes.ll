; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu -O1 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: masking of an access: Go is cheaper
; cause: in block %entry Go selects PseudoVSE8_V_MF8_MASK %p, vl 2 and LLVM PseudoVSE8_V_MF8 %p, vl 2
; acknowledged: Missed optimization: beside another load, a select between a load and its own store does not become a masked store.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p, <2 x ptr> %p2, <2 x i1> %c) #0 {
entry:
  %call = call <2 x i8> @llvm.vp.gather.v2i8.v2p0(<2 x ptr> align 1 %p2, <2 x i1> splat (i1 true), i32 1)
  %load = load <2 x i8>, ptr %p, align 2
  %select = select <2 x i1> %c, <2 x i8> %load, <2 x i8> zeroinitializer
  store <2 x i8> %select, ptr %p, align 2
  ret void
}

declare <2 x i8> @llvm.vp.gather.v2i8.v2p0(<2 x ptr>, <2 x i1>, i32)

attributes #0 = { "target-features"="+v" }
