; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O1 < %s
; component: aarch64
; function: f
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; call preserve_mostcc
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide constant in preserve_mostcc/call
; defuse: avoid preserve_mostcc/call
; defuse: gate required
; witness: %p=&a[0]; a: 128 bytes of count 0, at 0x6001af80 -> expected a+0 holds 00 00 00 00 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f; got a+0 holds 00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f
; cause: The prologue realigns the stack through x9 and never saves it, though preserve_mostcc makes it callee-saved.
; report: not searched
; found: fuzzing
; confirmed: the callee writes x9 and has no spill of it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %call = call preserve_mostcc i64 @f2(i256 0, i256 0, i256 0, i256 0, float 0.000000e+00, i256 0, i256 0)
  store i32 0, ptr %p, align 4
  ret void
}

define preserve_mostcc i64 @f2(i256 %x, i256 %x2, i256 %x3, i256 %x4, float %x5, i256 %x6, i256 %x7) {
entry:
  %call = call preserve_mostcc i64 @f3(i256 0, i256 0, i256 0, i256 0, float 0.000000e+00, i256 0, i256 0)
  ret i64 0
}

define preserve_mostcc i64 @f3(i256 %x, i256 %x2, i256 %x3, i256 %x4, float %x5, i256 %x6, i256 %x7) {
entry:
  %alloca = alloca [100 x i8], i32 0, align 64
  ret i64 0
}
