; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O1 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code in aarch64-isel ;; fdiv fptosi.sat
; pass: aarch64-isel
; bug: fixed-point-ignores-half-overflow
; defuse: shows code
; defuse: hide fdiv in half/fptosi.sat
; defuse: hide constant in half/fdiv
; defuse: avoid half/fptosi.sat
; defuse: avoid half/fdiv
; defuse: gate aarch64-isel
; witness: %x=2.5 -> expected the result is 0xffffffff; got the result is 0x14000
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i32 @f(half %x) #0 {
entry:
  %fdiv = fdiv half %x, 0xH0200
  %call = call i32 @llvm.fptoui.sat.i32.f16(half %fdiv)
  ret i32 %call
}

declare i32 @llvm.fptoui.sat.i32.f16(half)

attributes #0 = { "target-features"="+sve" }
