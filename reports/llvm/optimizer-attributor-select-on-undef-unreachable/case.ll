; format: 1
; RUN: opt -passes=attributor -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 14 15 16 17 18 19 20 21 22
; good: 13
; finding: llvm-wrong: new undefined behaviour: unreachable is reached in attributor ;; select
; pass: attributor
; defuse: shows code
; defuse: hide select in ret
; defuse: gate attributor
; witness: no arguments -> expected it returns; got unreachable is reached
; cause: A select on undef is taken to have no value at all, so its function becomes unreachable.
; report: none found
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define float @f() {
entry:
  %select = select i1 undef, float 0.000000e+00, float 0.000000e+00
  ret float %select
}
