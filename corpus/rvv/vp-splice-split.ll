; format: 1
; RUN: llc < %s
; component: rvv
; kind: wrong
; bad: 21 22
; finding: llvm-wrong: wrong code for a split vp.splice
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid vector/vp.splice
; defuse: gate required
; witness: in[i]=i -> out is a copy of in; LLVM gives zeros
; cause: A vp.splice that is too long for a register group goes through a stack slot, where the second operand is stored over the first.
; report: llvm/llvm-project#205021
; found: fuzzing
; confirmed: the assembly stores both operands at sp and sp+128

target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out) #0 {
  %a = load <32 x i64>, ptr %in, align 8
  %v = call <32 x i64> @llvm.experimental.vp.splice.v32i64(<32 x i64> %a, <32 x i64> zeroinitializer, i32 0, <32 x i1> splat (i1 true), i32 32, i32 32)
  store <32 x i64> %v, ptr %out, align 8
  ret void
}

declare <32 x i64> @llvm.experimental.vp.splice.v32i64(<32 x i64>, <32 x i64>, i32, <32 x i1>, i32, i32)

attributes #0 = { nounwind vscale_range(2,1024) "target-features"="+m,+f,+d,+v" }
