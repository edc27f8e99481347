; format: 1
; RUN: llc < %s
; component: rvv
; kind: wrong
; bad: 18 19 20 21 22
; good: 16 17
; finding: llvm-wrong: lanes of an argument on the stack are loaded with a zero stride
; pass: riscv-isel
; defuse: shows code
; defuse: avoid odd/vector/store
; defuse: gate riscv-isel
; witness: b=<1, 0, ...> -> out[1] is 1; LLVM repeats out[0]
; cause: Loads from neighbouring argument slots are joined into a strided load, whose stride is taken from their offsets within each slot.
; report: llvm/llvm-project#217401
; found: fuzzing
; confirmed: the assembly reads the argument with vlse64.v and the stride zero

target triple = "riscv64-unknown-linux-gnu"

define void @f(<20 x i16> %unused, <20 x i64> %a, ptr %out, <20 x i64> %b) #0 {
  %v = add <20 x i64> %b, splat (i64 1)
  store <20 x i64> %v, ptr %out, align 8
  ret void
}

attributes #0 = { nounwind vscale_range(2,1024) "target-features"="+m,+f,+d,+v" }
