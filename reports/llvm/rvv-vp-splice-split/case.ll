; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64d < %s
; component: rvv
; kind: wrong
; bad: 21 22
; finding: llvm-wrong: wrong code for a split vp.splice
; witness: %in=&a[0], %out=&b[0]; a: 1024 bytes, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f ...; b: 1024 bytes, VLEN=128 -> expected b+0 holds 00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f; got b+0 holds 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
; cause: A vp.splice that is too long for a register group goes through a stack slot, where the second operand is stored over the first.
; report: llvm/llvm-project#205021
; found: fuzzing
; confirmed: the assembly stores both operands at sp and sp+128

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out) #0 {
  %a = load <32 x i64>, ptr %in, align 8
  %v = call <32 x i64> @llvm.experimental.vp.splice.v32i64(<32 x i64> %a, <32 x i64> zeroinitializer, i32 0, <32 x i1> splat (i1 true), i32 32, i32 32)
  store <32 x i64> %v, ptr %out, align 8
  ret void
}

declare <32 x i64> @llvm.experimental.vp.splice.v32i64(<32 x i64>, <32 x i64>, i32, <32 x i1>, i32, i32)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
