; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; vector.reduce.umin
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/vector/vector.reduce.umin
; defuse: gate required
; witness: %p=&a[128]; a: 256 bytes of noise 1806, a[128..]=dd eb 77 5e f6 17 32 50 3f, at 0x6001af00 -> expected the result is 0x0; got the result is 0x1d
; bug: load-of-lanes-that-straddle-bytes

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i6 @f(ptr %p) {
entry:
  %load = load <12 x i6>, ptr %p, align 1
  %call = call i6 @llvm.vector.reduce.umin.v12i6(<12 x i6> %load)
  ret i6 %call
}

declare i6 @llvm.vector.reduce.umin.v12i6(<12 x i6>)
