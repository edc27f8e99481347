; format: 1
; RUN: llc -O2 -global-isel -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; uadd.with.overflow
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: gate selector
; witness: no arguments -> expected lane 0 of the result is 0x0; got lane 0 of the result is 0x10000000000000000
; bug: global-isel-borrow-inverted

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define { i65, i1 } @f() {
entry:
  %call = call { i65, i1 } @llvm.uadd.with.overflow.i65(i65 0, i65 0)
  ret { i65, i1 } %call
}

declare { i65, i1 } @llvm.uadd.with.overflow.i65(i65, i65)
