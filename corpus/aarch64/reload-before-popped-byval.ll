; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 < %s
; component: aarch64
; function: f
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: machine code faults ;; byval call odd tailcc vector
; pass: instruction selection, or a later pass that cannot be turned off
; bug: reload-before-popped-arguments
; defuse: shows code
; defuse: plain tailcc/byval/call
; defuse: avoid tailcc/byval/call
; defuse: gate required
; witness: %p=&a[0]; a: 128 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17, at 0x6001af80 -> expected it returns; got it faults
; found: fuzzing

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %call = call tailcc <2 x i64> @f2(i32 0, ptr byval([5 x i32]) align 8 %p, i32 0, ptr byval([24 x i8]) align 8 %p, i192 0)
  store <2 x i64> zeroinitializer, ptr %p, align 8
  ret void
}

define tailcc <2 x i64> @f2(i32 %x, ptr byval([5 x i32]) align 8 %p, i32 %x2, ptr byval([24 x i8]) align 8 %p2, i192 %x3) {
entry:
  ret <2 x i64> zeroinitializer
}
