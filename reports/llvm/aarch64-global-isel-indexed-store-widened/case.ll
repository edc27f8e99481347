; format: 1
; RUN: llc -O2 -global-isel -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 18 19 20 21 22
; good: 13 14 15 16 17
; finding: llvm-wrong: wrong machine code ;; ashr lshr trunc
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide ashr in trunc
; defuse: hide lshr in trunc
; defuse: hide argument in ashr
; defuse: gate selector
; witness: %p=&a[0], %x=0x28b27b3c; a: 24 bytes of count 0, at 0x6001afe8 -> expected a+8 holds b2 7b 3c 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17; got a+8 holds b2 7b 3c 00 0c 0d 0e 0f 10 11 12 13 14 15 16 17
; cause: GlobalISel merges three byte stores, and then stores the first two with an indexed store of four bytes.
; report: llvm/llvm-project#175747
; found: fuzzing
; confirmed: the assembly has str w9 with write-back
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define ptr @f(ptr %p, i32 %x) {
entry:
  %trunc = trunc i32 %x to i8
  %gep = getelementptr i8, ptr %p, i64 10
  store i8 %trunc, ptr %gep, align 2
  %lshr = lshr i32 %x, 8
  %trunc2 = trunc i32 %lshr to i8
  %gep2 = getelementptr i8, ptr %p, i64 9
  store i8 %trunc2, ptr %gep2, align 1
  %ashr = ashr i32 %x, 16
  %trunc3 = trunc i32 %ashr to i8
  %gep3 = getelementptr i8, ptr %p, i64 8
  store i8 %trunc3, ptr %gep3, align 8
  ret ptr %gep3
}
