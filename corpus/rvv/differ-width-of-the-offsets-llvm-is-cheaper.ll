; format: 1
; RUN: llc -start-before=riscv-isel -stop-after=finalize-isel -simplify-mir -mtriple=riscv32-unknown-linux-gnu < %s
; component: rvv
; kind: differ
; bad: 22
; finding: differ: width of the offsets: LLVM is cheaper
; cause: in block %entry Go selects PseudoVLUXEI16_V_M2_M8 %p, vl 8 and LLVM PseudoVLUXEI32_V_M4_M8_MASK %p, vl 8

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define <14 x i64> @f(ptr %p, ptr %p2, <14 x i8> %x) #0 {
entry:
  %zext = zext <14 x i8> %x to <14 x i16>
  %gep = getelementptr i64, ptr %p, <14 x i16> %zext
  %load = load <14 x i64>, ptr %p2, align 8
  %call = call <14 x i64> @llvm.sadd.sat.v14i64(<14 x i64> %load, <14 x i64> zeroinitializer)
  %call2 = call <14 x i64> @llvm.masked.gather.v14i64.v14p0(<14 x ptr> align 8 %gep, <14 x i1> splat (i1 true), <14 x i64> %call)
  ret <14 x i64> %call2
}

declare <14 x i64> @llvm.sadd.sat.v14i64(<14 x i64>, <14 x i64>)

declare <14 x i64> @llvm.masked.gather.v14i64.v14p0(<14 x ptr>, <14 x i1>, <14 x i64>)

attributes #0 = { "target-features"="+zve64x" }
