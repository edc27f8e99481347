; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu -O3 < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: base of a vector load: Go is cheaper
; cause: in block %entry Go selects PseudoVLE8_V_M4 %p2, vl max and LLVM PseudoVLE8_V_M4 %p, vl max
; acknowledged: Missed optimization: one variable lane of a loaded vector could be loaded alone.

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2, i8 %x) #0 {
entry:
  %load = load <128 x i8>, ptr %p2, align 1
  %extract = extractelement <128 x i8> %load, i8 49
  %insert = insertelement <128 x i8> zeroinitializer, i8 %extract, i8 0
  %load2 = load <128 x i8>, ptr %p, align 1
  %extract2 = extractelement <128 x i8> %load2, i8 %x
  %insert2 = insertelement <128 x i8> %insert, i8 %extract2, i8 1
  store <128 x i8> %insert2, ptr %p, align 1
  ret void
}

attributes #0 = { vscale_range(4,4) "target-features"="+m,+v" }
