; format: 1
; RUN: llc -mtriple=aarch64_be-unknown-linux-gnu -O2 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; load store
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/vector/load
; defuse: avoid odd/vector/store
; defuse: gate required
; witness: %p=&a[0]; a: 10 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08, at 0x6001aff6 -> expected a+0 holds 00 02 30 05 60 08 06 07 08 09; got a+0 holds 01 02 03 04 05 06 06 07 08 09
; bug: x86/load-of-lanes-that-straddle-bytes

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %load = load <6 x i12>, ptr %p, align 1
  %trunc = trunc <6 x i12> %load to <6 x i8>
  store <6 x i8> %trunc, ptr %p, align 2
  ret void
}
