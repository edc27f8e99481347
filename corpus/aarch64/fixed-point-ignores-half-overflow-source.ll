; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fmul fptosi.sat sitofp
; pass: instruction selection, or a later pass that cannot be turned off
; bug: fixed-point-ignores-half-overflow
; defuse: shows code
; defuse: hide sitofp in half/fmul
; defuse: hide constant in half/fmul
; defuse: avoid half/fptosi.sat
; defuse: avoid half/fmul
; defuse: gate required
; witness: %p=&a[128], %x=0x22416, %x2=0xad312e0a12317de2; a: 256 bytes of noise 139, at 0x6001af00 -> expected the result is 0xffffffffffffffff; got the result is 0x890
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i64 @f(ptr %p, i32 %x, i64 %x2) #0 {
entry:
  %sext = sext i32 %x to i64
  %sitofp = sitofp i64 %sext to half
  %fmul = fmul half %sitofp, 0xH2400
  %call = call i64 @llvm.fptoui.sat.i64.f16(half %fmul)
  ret i64 %call
}

declare i64 @llvm.fptoui.sat.i64.f16(half)

attributes #0 = { "target-features"="+fullfp16" }
