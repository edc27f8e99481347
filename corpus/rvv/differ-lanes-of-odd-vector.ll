; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: register group of an access: neither is cheaper
; cause: in block %entry Go selects PseudoVLE8_V_MF4 %p, vl 3 and LLVM PseudoVLE8_V_MF8 %p, vl 2
; acknowledged: Even: LLVM loads two lanes of three, in the same one register.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %load = load <3 x i8>, ptr %p, align 2
  %shuffle = shufflevector <3 x i8> zeroinitializer, <3 x i8> %load, <2 x i32> <i32 3, i32 0>
  store <2 x i8> %shuffle, ptr %p, align 2
  ret void
}

attributes #0 = { "target-features"="+v" }
