; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64d < %s
; component: rvv
; kind: wrong
; bad: 21 22
; finding: llvm-wrong: wrong machine code ;; vector.deinterleave xor
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/vector/vector.deinterleave
; defuse: avoid odd/vector/xor
; defuse: gate required
; witness: %in=&a[0], %out=&b[0]; a: 128 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27 28 29 2a 2b 2c 2d 2e 2f, at 0x6001af80; b: 128 bytes of count 64, at 0x60035f80 -> expected b+8 holds 60 21 22 23 6c 2d 2e 2f 50 51 52 53 54 55 56 57; got b+8 holds 50 11 12 13 5c 1d 1e 1f 50 51 52 53 54 55 56 57
; cause: Fixed-length operands go through a stack slot as whole scalable registers, which leaves gaps between them once VLEN exceeds the minimum.
; report: llvm/llvm-project#207254
; found: given
; confirmed: the assembly stores the fields a whole register apart with vs4r.v, and reloads them as if adjacent

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out) #0 {
  %w = load <12 x i32>, ptr %in
  %v = xor <12 x i32> %w, splat (i32 64)
  %g = call { <4 x i32>, <4 x i32>, <4 x i32> } @llvm.vector.deinterleave3.v12i32(<12 x i32> %v)
  %a = extractvalue { <4 x i32>, <4 x i32>, <4 x i32> } %g, 2
  store <4 x i32> %a, ptr %out
  ret void
}

declare { <4 x i32>, <4 x i32>, <4 x i32> } @llvm.vector.deinterleave3.v12i32(<12 x i32>)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
