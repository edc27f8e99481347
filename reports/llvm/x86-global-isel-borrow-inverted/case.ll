; format: 1
; RUN: llc -O3 -global-isel -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 22
; good: 17 18 19 20 21
; finding: llvm-wrong: wrong machine code ;; sub
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid wide/sub
; defuse: gate selector
; witness: %x=0 -> expected the result is 0x0; got the result is 0xffffffffffffffff0000000000000000
; cause: GlobalISel restores the borrow of a wide subtraction with a compare that inverts it.
; report: llvm/llvm-project#199261
; found: fuzzing
; confirmed: the assembly sets the carry flag exactly where the low half did not borrow

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i128 @f(i128 %x) {
entry:
  %sub = sub i128 0, %x
  ret i128 %sub
}
