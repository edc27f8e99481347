; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64d < %s
; component: rvv
; kind: wrong
; bad: 21 22
; good: 16 17 18 19 20
; finding: llvm-wrong: wrong machine code in riscv-vl-optimizer ;; bitcast getelementptr load masked.gather
; pass: riscv-vl-optimizer
; defuse: shows code
; defuse: hide bitcast in vector/masked.gather
; defuse: hide getelementptr in vector/masked.gather
; defuse: hide load in vector/bitcast
; defuse: avoid vector/masked.gather
; defuse: gate riscv-vl-optimizer
; witness: %in=&a[0], %table=&b[0], %out=&c[0], %i=<4, 8>, %m=<false, false>; a: 10 bytes of noise 3786, a[0..]=f7 6b fe da ab 49 56 1f, at 0x6001aff6; b: 1024 bytes of faint 55, at 0x60035c00; c: 8 bytes of count 3190, at 0x60050ff8 -> expected c+4 holds ab 49 56 1f; got c+4 holds ff ff ff ff
; cause: The VL optimizer takes the pass-through of an indexed load to have the width of its offsets, and so shortens the instruction that makes it.
; report: none found
; found: fuzzing
; confirmed: the assembly loads the four i16 lanes with vle16.v at a length of 2

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %table, ptr %out, <2 x i8> %i, <2 x i1> %m) #0 {
  %halves = load <4 x i16>, ptr %in, align 2
  %old = bitcast <4 x i16> %halves to <2 x i32>
  %index = zext <2 x i8> %i to <2 x i64>
  %p = getelementptr i32, ptr %table, <2 x i64> %index
  %v = call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> align 4 %p, <2 x i1> %m, <2 x i32> %old)
  store <2 x i32> %v, ptr %out, align 4
  ret void
}

declare <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr>, <2 x i1>, <2 x i32>)

attributes #0 = { nounwind vscale_range(4, 1024) "target-features"="+m,+f,+d,+v,+zvl256b" }
