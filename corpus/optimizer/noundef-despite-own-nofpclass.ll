; format: 1
; RUN: opt -passes='default<O1>' -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; passes: default<O1>
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: poison or undef where noundef is promised in function-attrs ;; bitcast
; pass: function-attrs
; defuse: shows code
; defuse: forget nofpclass
; defuse: hide bitcast in bitcast
; defuse: hide argument in bitcast
; defuse: gate function-attrs
; witness: %x=-0 -> expected it returns; got poison or undef where noundef is promised
; cause: A result is inferred to be noundef, although the function's own nofpclass can make it poison.
; report: llvm/llvm-project#191822
; found: fuzzing
; confirmed: the output has noundef beside nofpclass(zero)
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define nofpclass(zero) double @f(double noundef %x) {
entry:
  %bitcast = bitcast double %x to i64
  %bitcast2 = bitcast i64 %bitcast to double
  ret double %bitcast2
}
