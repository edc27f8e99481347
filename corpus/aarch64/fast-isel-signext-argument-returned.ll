; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -fast-isel < %s
; component: aarch64
; flags: -fast-isel
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code in dead-mi-elimination ;; zext
; pass: dead-mi-elimination
; bug: fast-isel-signext-argument
; defuse: shows code
; defuse: hide argument in zext
; defuse: hide zext in ret
; defuse: gate selector
; witness: %x=0x1fffffffffffff, %x2=-121 -> expected the result is 0xffffffffffffff87; got the result is 0xffffff87
; found: fuzzing

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i64 @f(i64 %x, i8 signext %x2) {
entry:
  %sext = sext i8 %x2 to i64
  ret i64 %sext
}
