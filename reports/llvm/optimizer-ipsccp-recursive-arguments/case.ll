; format: 1
; RUN: opt -passes=ipsccp -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; kind: wrong
; bad: 21 22
; good: 13 14 15 16 17 18 19 20
; finding: llvm-wrong: no longer returns in ipsccp ;; call call icmp
; pass: ipsccp
; defuse: shows code
; defuse: hide argument in call
; defuse: hide call in ret
; defuse: hide constant in call
; defuse: gate ipsccp
; witness: no arguments -> expected it returns; got it keeps running
; cause: A recursive call that changes its own arguments is not visited again, so one of them stays a constant.
; report: llvm/llvm-project#219503
; found: rediscovered
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  %call = call i16 @f2(i16 1, i16 1)
  ret void
}

define internal i16 @f2(i16 %x, i16 %x2) {
entry:
  %cmp = icmp ne i16 %x, 0
  br i1 %cmp, label %exit, label %exit2

exit:
  %call = call i16 @f2(i16 %x2, i16 0)
  ret i16 %call

exit2:
  ret i16 0
}
