; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O3 -fast-isel < %s
; component: aarch64
; flags: -fast-isel
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code in dead-mi-elimination ;; call zext
; pass: dead-mi-elimination
; bug: fast-isel-signext-argument
; defuse: shows code
; defuse: hide zext in call
; defuse: hide argument in zext
; defuse: gate selector
; witness: %x=-1, %x2=-5; @aarch64_218.helper1 #1 returns 6 -> expected argument 1 is 0xfffffffffffffffb; got argument 1 is 0xfffffffb
; found: fuzzing

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(i8 %x, i8 signext %x2) {
entry:
  %sext = sext i8 %x2 to i64
  %call = call i64 @aarch64_218.helper1(i64 %sext)
  ret void
}

declare i64 @aarch64_218.helper1(i64) #0

attributes #0 = { nounwind noinline }
