; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 < %s
; component: x86
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; smul.with.overflow
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/vector/smul.with.overflow
; defuse: gate required
; witness: %p=&a[0]; a: 16 bytes of faint 1646, a[0..]=02 00 01 00 01 00 00 02 02 00 00 00 00 01 00, at 0x6001aff0 -> expected lane 2 of the result is 0x1; got lane 2 of the result is 0x0
; bug: load-of-lanes-that-straddle-bytes

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <10 x i1> @f(ptr %p) {
entry:
  %load = load <10 x i12>, ptr %p, align 1
  %call = call { <10 x i12>, <10 x i1> } @llvm.umul.with.overflow.v10i12(<10 x i12> %load, <10 x i12> splat (i12 -1))
  %extract = extractvalue { <10 x i12>, <10 x i1> } %call, 1
  ret <10 x i1> %extract
}

declare { <10 x i12>, <10 x i1> } @llvm.umul.with.overflow.v10i12(<10 x i12>, <10 x i12>)
