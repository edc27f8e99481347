; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64d < %s
; component: rvv
; kind: wrong
; bad: 18 19 20 21 22
; good: 16 17
; finding: llvm-wrong: wrong machine code in riscv-isel ;; store
; pass: riscv-isel
; defuse: shows code
; defuse: avoid odd/vector/store
; defuse: gate riscv-isel
; witness: %unused=<20, 2, 0, 83, 40, 556, 122, -3, -10743, -24493, 1, 1, 72, -9108, 0, 10, 12, -28903, 2, 120>, %a=<-2, 8, 0x2ab87ca50ce221e5, -5, 0xc589e3b2e61ac, 0, 2, -12, 0x8000000000000000, 0x849665669e253c68, 95, 56, 16, 0x426ec8c785d2f58d, 14, 1, 1, 1, 24, 0x4d7f7c4488f49be2>, %out=&a[0], %b=<2, -6, 8, 26, 1, 0xb9dd3c55ab7fe4ef, 20, 0x837e40b61565d29f, 0x8000000000000001, 9, 68, 14, 0x89a596cfd1746bd0, 0xfffe860e140a77c4, 0, 1, 0xb29ebe00df70099, 7, 0xf951aad695181841, 48>; a: 768 bytes of count 0, at 0x6001ad00 -> expected a+8 holds fb ff ff ff ff ff ff ff 09 00 00 00 00 00 00 00; got a+8 holds 03 00 00 00 00 00 00 00 03 00 00 00 00 00 00 00
; cause: Loads from neighbouring argument slots are joined into a strided load, whose stride is taken from their offsets within each slot.
; report: llvm/llvm-project#217401
; found: fuzzing
; confirmed: the assembly reads the argument with vlse64.v and the stride zero

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(<20 x i16> %unused, <20 x i64> %a, ptr %out, <20 x i64> %b) #0 {
  %v = add <20 x i64> %b, splat (i64 1)
  store <20 x i64> %v, ptr %out, align 8
  ret void
}

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
