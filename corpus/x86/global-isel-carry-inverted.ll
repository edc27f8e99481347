; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O0 -global-isel < %s
; component: x86
; flags: -global-isel
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; add
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid wide/add
; defuse: gate selector
; witness: %x=11 -> expected the result is 0xb; got the result is 0x1000000000000000b
; bug: global-isel-borrow-inverted

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i128 @f(i128 %x) {
entry:
  %add = add i128 0, %x
  ret i128 %add
}
