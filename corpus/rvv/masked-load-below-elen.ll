; format: 1
; RUN: llc < %s
; component: rvv
; kind: crash
; bad: 16 17 18 19 20
; good: 21 22
; finding: llvm-crash: Invalid size request on a scalable vector. in RISC-V DAG->DAG Pattern Instruction Selection
; finding: llvm-crash: Invalid size request on a scalable vector. in RISCV DAG->DAG Pattern Instruction Selection
; witness: any input; LLVM gives a fatal error
; cause: With 32-bit elements at most, a vector of vscale x 1 lanes must be widened, and the mask of a scalable load cannot be padded.
; report: llvm/llvm-project#140198
; found: upstream
; confirmed: llc alone aborts

target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out, <vscale x 1 x i1> %m) #0 {
  %v = call <vscale x 1 x i16> @llvm.masked.load.nxv1i16.p0(ptr align 2 %in, <vscale x 1 x i1> %m, <vscale x 1 x i16> poison)
  store <vscale x 1 x i16> %v, ptr %out, align 2
  ret void
}

declare <vscale x 1 x i16> @llvm.masked.load.nxv1i16.p0(ptr, <vscale x 1 x i1>, <vscale x 1 x i16>)

attributes #0 = { nounwind vscale_range(2,1024) "target-features"="+m,+f,+d,+zve32x,+zvl128b" }
