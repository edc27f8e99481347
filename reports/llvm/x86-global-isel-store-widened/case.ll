; format: 1
; RUN: llc -O1 -global-isel -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 21 22
; finding: llvm-wrong: wrong machine code ;; store
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/store
; defuse: gate selector
; witness: %p=&a[0]; a: 128 bytes of count 0, at 0x6001af80 -> expected a+0 holds 00 00 00 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f; got a+0 holds 00 00 00 00 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f
; cause: GlobalISel stores an i24 as four bytes.
; report: none found
; found: fuzzing
; confirmed: the byte after it changes

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  store i24 0, ptr %p, align 1
  ret void
}
