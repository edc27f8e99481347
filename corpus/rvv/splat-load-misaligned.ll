; format: 1
; RUN: llc < %s
; component: rvv
; kind: wrong
; bad: 16 17 18 19 20 21 22
; good: 13 14 15
; finding: llvm-wrong: misaligned splat is loaded with a zero stride
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows mir
; defuse: rule rvv hazard-misaligned-splat
; defuse: gate required
; witness: p at an odd address -> a byte-wide vle8.v; LLVM gives vlse64.v from p+8, which may trap (QEMU 7.2 does not)
; cause: On riscv32 a splat of one i64 lane of a load becomes a zero-stride load without a check of its alignment.
; report: none found
; found: fuzzing
; confirmed: the assembly has vlse64.v on a pointer of alignment 1

target triple = "riscv32-unknown-linux-gnu"

define <2 x i64> @f(ptr %p) #0 {
  %v = load <2 x i64>, ptr %p, align 1
  %r = shufflevector <2 x i64> %v, <2 x i64> poison, <2 x i32> <i32 1, i32 1>
  ret <2 x i64> %r
}

attributes #0 = { nounwind vscale_range(2,1024) "target-features"="+m,+f,+d,+v" }
