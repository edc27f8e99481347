; format: 1
; RUN: opt -passes=attributor-cgscc -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 15 16 17 18 19 20 21 22
; good: 13 14
; finding: llvm-wrong: value changed in attributor-cgscc ;; call getelementptr icmp load phi
; pass: attributor-cgscc
; defuse: shows code
; defuse: hide phi in ret
; defuse: gate attributor-cgscc
; witness: %p=&a[128]; a: 256 bytes of count 1309, i8 a[128]=0, i8 a[129]=0, i8 a[130]=-8 -> expected &a[130]; got &a[129]
; cause: The result of a recursive call is taken to be its own argument, as if the recursion went only one level deep.
; report: none found
; found: seeds
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define ptr @f(ptr %p) {
entry:
  %load = load i8, ptr %p
  %cmp = icmp eq i8 %load, 0
  br i1 %cmp, label %bb, label %exit

bb:
  %gep = getelementptr i8, ptr %p, i64 1
  %call = call ptr @f(ptr %gep)
  br label %exit

exit:
  %phi = phi ptr [ %p, %entry ], [ %call, %bb ]
  ret ptr %phi
}
