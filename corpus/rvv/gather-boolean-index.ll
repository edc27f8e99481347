; format: 1
; RUN: llc < %s
; component: rvv
; kind: crash
; bad: 18
; good: 16 17 19 20 21 22
; finding: llvm-crash: SIGSEGV at SelectionDAGISel::DoInstructionSelection in RISC-V DAG->DAG Pattern Instruction Selection
; witness: any input; LLVM gives a segfault in instruction selection
; cause: The extension of an i1 index is dropped, though no indexed load takes offsets of one bit.
; report: llvm/llvm-project#83929
; found: fuzzing
; confirmed: llc alone segfaults

target triple = "riscv64-unknown-linux-gnu"

define <4 x i8> @f(ptr %in, <4 x i1> %m) #0 {
  %i = zext <4 x i1> %m to <4 x i64>
  %p = getelementptr i8, ptr %in, <4 x i64> %i
  %v = call <4 x i8> @llvm.masked.gather.v4i8.v4p0(<4 x ptr> align 1 %p, <4 x i1> splat (i1 true), <4 x i8> poison)
  ret <4 x i8> %v
}

declare <4 x i8> @llvm.masked.gather.v4i8.v4p0(<4 x ptr>, <4 x i1>, <4 x i8>)

attributes #0 = { nounwind vscale_range(2,1024) "target-features"="+m,+f,+d,+v" }
