; format: 1
; RUN: llc < %s
; component: rvv
; kind: crash
; bad: 19
; good: 20 21 22
; finding: llvm-crash: Cannot select truncate in RISC-V DAG->DAG Pattern Instruction Selection
; witness: any input; LLVM gives a fatal error
; cause: The generic expansion of vector.compress counts lanes in an integer as wide as an element, which riscv32 lacks for double.
; report: none found
; found: fuzzing
; confirmed: llc alone aborts

target triple = "riscv32-unknown-linux-gnu"

define <2 x double> @f(<2 x double> %v, <2 x i1> %m, <2 x double> %old) #0 {
  %r = call <2 x double> @llvm.experimental.vector.compress.v2f64(<2 x double> %v, <2 x i1> %m, <2 x double> %old)
  ret <2 x double> %r
}

declare <2 x double> @llvm.experimental.vector.compress.v2f64(<2 x double>, <2 x i1>, <2 x double>)

attributes #0 = { nounwind vscale_range(2,1024) "target-features"="+m,+f,+d,+v" }
