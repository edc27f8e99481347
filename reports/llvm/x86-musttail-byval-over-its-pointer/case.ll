; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; function: f
; kind: wrong
; bad: 17 18 19 20 21 22
; good: 13 14 15 16
; finding: llvm-wrong: machine code faults ;; byval call win64cc
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: drop win64cc/byval/call
; defuse: plain win64cc/byval/call
; defuse: avoid win64cc/byval/call
; defuse: gate required
; witness: %p=&a[0]; a: 128 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10, at 0x6001af80 -> expected it returns; got it faults
; cause: Under win64cc a musttail call copies the bytes of a byval argument into the slot where the callee expects their address.
; report: none found
; found: fuzzing
; confirmed: the caller stores the bytes at 144(%rsp), and the callee loads a pointer from there

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %call = call win64cc i32 @f2(i128 0, i64 0, i8 zeroext 0, i256 0, { i64, i64 } zeroinitializer, ptr byval([17 x i8]) align 8 %p, i8 zeroext 0)
  ret void
}

define win64cc i32 @f2(i128 %x, i64 %x2, i8 zeroext %x3, i256 %x4, { i64, i64 } %x5, ptr byval([17 x i8]) align 8 %p, i8 zeroext %x6) {
entry:
  %call = musttail call win64cc i32 @f3(i128 0, i64 0, i8 zeroext 0, i256 0, { i64, i64 } zeroinitializer, ptr byval([17 x i8]) align 8 %p, i8 zeroext 0)
  ret i32 %call
}

define win64cc i32 @f3(i128 %x, i64 %x2, i8 zeroext %x3, i256 %x4, { i64, i64 } %x5, ptr byval([17 x i8]) align 8 %p, i8 zeroext %x6) {
entry:
  %load = load i8, ptr %p, align 1
  %sext = sext i8 %load to i64
  %trunc = trunc i64 %sext to i32
  ret i32 %trunc
}
