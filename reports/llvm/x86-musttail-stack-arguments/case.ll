; format: 1
; RUN: llc -O2 -fast-isel -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; function: f
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: machine code faults ;; call tailcc
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: drop tailcc/call
; defuse: plain tailcc/call
; defuse: gate required
; witness: %p=&a[0]; a: 128 bytes of count 0, a[0..]=00, at 0x6001af80 -> expected it returns; got it faults
; cause: A musttail call of a convention whose callee pops never stores its stack arguments.
; report: llvm/llvm-project#199224
; found: rediscovered
; confirmed: f2 jumps to f3 without a store, and f3 reads its pointer from the stack
; since: 2026-12-29

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %call = call swifttailcc i128 @f2(i32 0, ptr %p, [4 x i8] zeroinitializer, i58 0, i32 0)
  ret void
}

define swifttailcc i128 @f2(i32 %x, ptr %p, [4 x i8] %x2, i58 %x3, i32 %x4) {
entry:
  %call = musttail call swifttailcc i128 @f3([4 x i8] zeroinitializer, i32 0, i58 0, i32 0, ptr %p)
  ret i128 %call
}

define swifttailcc i128 @f3([4 x i8] %x, i32 %x2, i58 %x3, i32 %x4, ptr %p) {
entry:
  %load = load i8, ptr %p, align 1
  %sext = sext i8 %load to i64
  %sext2 = sext i64 %sext to i128
  ret i128 %sext2
}
