; format: 1
; RUN: llc -O0 -fast-isel -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; mul zext
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide argument in zext
; defuse: avoid mul
; defuse: gate selector
; witness: %x=-8 -> expected the result is 0x8; got the result is 0xffffffff00000008
; cause: FastISel zero-extends a signext argument from 32 to 64 bits where a multiplication takes its sign extension.
; report: llvm/llvm-project#205830
; found: fuzzing
; confirmed: the assembly widens it with mov w9, w0

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i64 @f(i8 signext %x) {
entry:
  %sext = sext i8 %x to i64
  %mul = mul i64 -1, %sext
  ret i64 %mul
}
