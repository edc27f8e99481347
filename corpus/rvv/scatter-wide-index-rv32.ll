; format: 1
; RUN: llc < %s
; component: rvv
; kind: crash
; bad: 16 17
; good: 18 19 20 21 22
; finding: llvm-crash: Cannot select RISCVISD::VMSET_VL in RISC-V DAG->DAG Pattern Instruction Selection
; finding: llvm-crash: Cannot select RISCVISD::VMSET_VL in RISCV DAG->DAG Pattern Instruction Selection
; witness: any input; LLVM gives a fatal error
; cause: Cutting the 64-bit offsets of an unmasked, fixed-length gather or scatter on riscv32 makes a mask of a type that has no instruction.
; report: none found
; found: fuzzing
; confirmed: llc alone aborts

target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %out, <4 x i8> %v, <4 x i64> %i) #0 {
  %p = getelementptr i8, ptr %out, <4 x i64> %i
  call void @llvm.masked.scatter.v4i8.v4p0(<4 x i8> %v, <4 x ptr> align 1 %p, <4 x i1> splat (i1 true))
  ret void
}

declare void @llvm.masked.scatter.v4i8.v4p0(<4 x i8>, <4 x ptr>, <4 x i1>)

attributes #0 = { nounwind vscale_range(2,1024) "target-features"="+m,+f,+d,+v" }
