; format: 1
; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; function: f
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; call preserve_mostcc
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: plain preserve_mostcc/call
; defuse: gate required
; witness: %p=&a[0]; a: 4 bytes of count 0, at 0x6001affc -> expected a+0 holds 00 00 00 00; got a+0 holds 00 01 02 03
; cause: The prologue realigns the stack through x9, which preserve_mostcc must keep.
; report: none found
; found: fuzzing
; confirmed: f keeps its pointer in x9 across the call, and f2 does sub x9, sp, #16 without saving it
; since: 2026-12-29

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %call = call preserve_mostcc float @f2(ptr %p, i60 0, <2 x i32> zeroinitializer, i64 0, i32 0, i64 0)
  store float 0.000000e+00, ptr %p, align 4
  ret void
}

define preserve_mostcc float @f2(ptr %p, i60 %x, <2 x i32> %x2, i64 %x3, i32 %x4, i64 %x5) {
entry:
  %alloca = alloca [200 x i8], i32 0, align 32
  ret float 0.000000e+00
}
