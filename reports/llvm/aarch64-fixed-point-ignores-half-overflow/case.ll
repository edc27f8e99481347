; format: 1
; RUN: llc -O1 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 14 15 16 17 18 19 20 21 22
; good: 13
; finding: llvm-wrong: wrong machine code in aarch64-isel ;; fmul fptosi.sat
; pass: aarch64-isel
; defuse: shows code
; defuse: hide fmul in half/fptosi.sat
; defuse: hide constant in half/fmul
; defuse: avoid half/fptosi.sat
; defuse: avoid half/fmul
; defuse: gate aarch64-isel
; witness: %p=&a[128], %x=6; a: 256 bytes of faint -92, at 0x6001af00 -> expected the result is 0xffffffff; got the result is 0x18000
; cause: A half product and a saturating conversion become one fixed-point conversion, which does not overflow where the product does.
; report: none found
; found: fuzzing
; confirmed: 6 times 16384 is infinite as a half, and the assembly is a single fcvtzu

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i32 @f(ptr %p, half %x) #0 {
entry:
  %fmul = fmul half %x, 0xH7400
  %call = call i32 @llvm.fptoui.sat.i32.f16(half %fmul)
  ret i32 %call
}

declare i32 @llvm.fptoui.sat.i32.f16(half)

attributes #0 = { "target-features"="+sve" }
