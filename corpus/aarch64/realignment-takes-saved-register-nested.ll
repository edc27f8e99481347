; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O1 < %s
; component: aarch64
; function: f
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; call preserve_mostcc
; pass: instruction selection, or a later pass that cannot be turned off
; bug: realignment-takes-saved-register
; defuse: shows code
; defuse: plain preserve_mostcc/call
; defuse: gate required
; witness: %p=&a[0]; a: 128 bytes of count 0, at 0x6001af80 -> expected a+0 holds 00 00 00 00 00 00 00 00 08 09 0a 0b 0c 0d 0e 0f; got a+0 holds 00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f
; found: fuzzing

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %call = call preserve_mostcc i64 @f2(i64 0, double 0.000000e+00, i192 0, i32 0, i32 0, ptr align 8 %p, i32 0, i32 0)
  store i64 0, ptr %p, align 8
  ret void
}

define preserve_mostcc i64 @f2(i64 %x, double %x2, i192 %x3, i32 %x4, i32 %x5, ptr %p, i32 %x6, i32 %x7) #0 {
entry:
  %call = call preserve_mostcc i64 @f3(i64 0, double 0.000000e+00, i192 0, i32 0, i32 0, ptr align 8 %p, i32 0, i32 0)
  ret i64 0
}

define preserve_mostcc i64 @f3(i64 %x, double %x2, i192 %x3, i32 %x4, i32 %x5, ptr %p, i32 %x6, i32 %x7) #0 {
entry:
  %alloca = alloca [9 x i8], i32 0, align 32
  ret i64 0
}

attributes #0 = { "target-features"="+dotprod,+fullfp16,+lse" }
