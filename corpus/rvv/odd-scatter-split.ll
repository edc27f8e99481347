; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: masking of an access: neither is cheaper
; cause: in block %entry Go selects PseudoVSOXEI16_V_M4_M4_MASK %p, vl 32 and LLVM PseudoVSOXEI16_V_M2_M2 %p, vl 16
; acknowledged: Even: LLVM splits a scatter of 31 lanes, where Go widens it.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p, <31 x i8> %x) #0 {
entry:
  %zext = zext <31 x i8> %x to <31 x i16>
  %gep = getelementptr i16, ptr %p, <31 x i16> %zext
  call void @llvm.masked.scatter.v31i16.v31p0(<31 x i16> zeroinitializer, <31 x ptr> align 2 %gep, <31 x i1> splat (i1 true))
  ret void
}

declare void @llvm.masked.scatter.v31i16.v31p0(<31 x i16>, <31 x ptr>, <31 x i1>)

attributes #0 = { "target-features"="+v" }
