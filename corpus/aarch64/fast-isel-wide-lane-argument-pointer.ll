; format: 1
; RUN: llc -O0 -fast-isel -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: machine code faults ;; store; avoid selector wide
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid wide/store
; defuse: gate selector
; witness: %x=<106>, %p=&a[0]; a: 128 bytes of count 0, at 0x6001af80 -> expected it returns; got it faults at 0x72
; bug: fast-isel-wide-lane-argument

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(<1 x i128> %x, ptr %p) {
entry:
  store i128 0, ptr %p, align 16
  ret void
}
