; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabi -O0 < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; fptosi
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/vector/fptosi
; defuse: gate required
; witness: %p=&a[128], %x=<361.56146, 0, -1.6055591e+38>; a: 256 bytes of noise 2288 -> expected a+128 holds ?? 00 ?? 96 62 65 77 bd bc ad b6 73 b2 49 61 59; got a+128 holds 69 01 00 96 62 65 77 bd bc ad b6 73 b2 49 61 59
; cause: A conversion of three floats to bytes is assumed to give values in range, and the lanes are joined without masks, so the high bits of a poison lane land in its defined neighbour.
; report: none found
; found: fuzzing
; confirmed: the assembly has orr of the unmasked results of two calls of __aeabi_f2iz

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define void @f(ptr %p, <3 x float> %x) {
entry:
  %fptoui = fptoui <3 x float> %x to <3 x i8>
  store <3 x i8> %fptoui, ptr %p, align 1
  ret void
}
