; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -fast-isel < %s
; component: aarch64
; flags: -fast-isel
; kind: wrong
; bad: 14 15 16 17 18 19 20 21 22
; good: 13
; finding: llvm-wrong: wrong machine code in machine-scheduler ;; store zext
; pass: machine-scheduler
; bug: fast-isel-signext-argument
; defuse: shows code
; defuse: hide zext in store
; defuse: hide argument in zext
; defuse: hide argument in ret
; defuse: gate selector
; witness: %x=-8, %p=&a[0]; a: 128 bytes of count 0, at 0x6001af80 -> expected a+4 holds ff ff ff ff 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13; got a+4 holds 00 00 00 00 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13
; found: fuzzing

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define ptr @f(i8 signext %x, ptr %p) {
entry:
  %sext = sext i8 %x to i64
  store i64 %sext, ptr %p, align 8
  ret ptr %p
}
