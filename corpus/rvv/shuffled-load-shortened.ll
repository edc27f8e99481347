; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv64-unknown-linux-gnu -O1 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: vector length of an access: neither is cheaper
; cause: in block %entry Go selects PseudoVLE8_V_MF4 %p, vl 4 and LLVM PseudoVLE8_V_MF4 %p, vl 2
; acknowledged: Model behind: LLVM loads only the lanes that a shuffle uses.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %load = load <4 x i8>, ptr %p, align 2
  %shuffle = shufflevector <4 x i8> zeroinitializer, <4 x i8> %load, <2 x i32> <i32 3, i32 4>
  store <2 x i8> %shuffle, ptr %p, align 2
  ret void
}

attributes #0 = { "target-features"="+zve32x,+zvl128b" }
