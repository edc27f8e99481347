; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O1 -global-isel < %s
; component: x86
; flags: -global-isel
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; select
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid select
; defuse: gate selector
; witness: %p=&a[0], %x=-12, %x2=0x7fffffffffffffffd5da995c2121ce7e, %x3=-6, %x4=0; a: 128 bytes of count 0, at 0x6001af80 -> expected the result is 0xff; got the result is 0x0
; bug: global-isel-wide-argument-split

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p, i128 %x, i128 %x2, i128 %x3, i8 %x4) {
entry:
  %cmp = icmp eq i8 0, %x4
  %select = select i1 %cmp, i8 -1, i8 0
  ret i8 %select
}
