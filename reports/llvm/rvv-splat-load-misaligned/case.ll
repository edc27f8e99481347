; format: 1
; RUN: llc -mtriple=riscv32-unknown-linux-gnu < %s
; component: rvv
; kind: wrong
; bad: 16 17 18 19 20 21 22
; good: 13 14 15
; finding: llvm-wrong: misaligned masked, strided or indexed access keeps its element width ;; misaligned-splat
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows mir
; defuse: rule rvv hazard-misaligned-splat
; defuse: gate required
; witness: %p=&a[0]; a: 17 bytes of count 2229, a[0..]=dd de df e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 ea eb ec -> expected an access in elements of at most 8 bits; got PseudoVLSE64_V_M1 at 0x6001afef
; cause: On riscv32 a splat of one i64 lane of a load becomes a zero-stride load without a check of its alignment.
; report: none found
; found: fuzzing
; confirmed: the assembly has vlse64.v on a pointer of alignment 1

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define <2 x i64> @f(ptr %p) #0 {
  %v = load <2 x i64>, ptr %p, align 1
  %r = shufflevector <2 x i64> %v, <2 x i64> poison, <2 x i32> <i32 1, i32 1>
  ret <2 x i64> %r
}

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
