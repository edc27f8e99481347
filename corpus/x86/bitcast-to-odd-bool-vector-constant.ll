; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O1 < %s
; component: x86
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; bitcast
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/vector/bitcast
; defuse: gate required
; witness: %p=&a[0]; a: 128 bytes of count 0, at 0x6001af80 -> expected a+8 holds 00 00 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17; got a+8 holds 01 00 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17
; bug: bitcast-to-odd-bool-vector
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %bitcast = bitcast i10 1 to <10 x i1>
  %zext = zext <10 x i1> %bitcast to <10 x i8>
  store <10 x i8> %zext, ptr %p, align 1
  ret void
}
