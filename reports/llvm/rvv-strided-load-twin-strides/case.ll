; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu < %s
; component: rvv
; kind: crash
; bad: 16 17 18 19 20 21 22
; finding: llvm-crash: Do not know how to promote this operator's operand! in RISC-V DAG->DAG Pattern Instruction Selection
; pass: RISC-V DAG->DAG Pattern Instruction Selection
; defuse: shows crash
; defuse: crash Do not know how to promote this operator's operand! in RISC-V DAG->DAG Pattern Instruction Selection
; cause: Promoting an i32 stride makes the load identical to one that already exists, and the type legaliser mishandles the merged two-result node.
; report: llvm/llvm-project#199509
; found: given
; confirmed: llc alone aborts

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out) #0 {
  %narrow = call <4 x i16> @llvm.experimental.vp.strided.load.v4i16.p0.i32(ptr align 2 %in, i32 6, <4 x i1> <i1 true, i1 true, i1 true, i1 true>, i32 4)
  %wide = call <4 x i16> @llvm.experimental.vp.strided.load.v4i16.p0.i64(ptr align 2 %in, i64 6, <4 x i1> <i1 true, i1 true, i1 true, i1 true>, i32 4)
  %sum = add <4 x i16> %narrow, %wide
  store <4 x i16> %sum, ptr %out, align 2
  ret void
}

declare <4 x i16> @llvm.experimental.vp.strided.load.v4i16.p0.i32(ptr, i32, <4 x i1>, i32)

declare <4 x i16> @llvm.experimental.vp.strided.load.v4i16.p0.i64(ptr, i64, <4 x i1>, i32)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
