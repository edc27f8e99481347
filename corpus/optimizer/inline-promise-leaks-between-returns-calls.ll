; format: 1
; RUN: opt -passes=inline -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; passes: inline
; kind: wrong
; bad: 22
; finding: llvm-wrong: poison appeared in inline ;; call
; pass: inline
; bug: optimizer/inline-promise-leaks-between-returns
; defuse: shows code
; defuse: forget range
; defuse: hide call in ret
; defuse: gate inline
; witness: no arguments; @g: noise 1320, i8 @g[0]=12; @unknown.value.i8 #1 sets @g[0..]=00, returns 51 -> expected 51; got poison

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@g = global i8 0, align 16

define i8 @f() {
entry:
  %call = call range(i8 -4, 52) i8 @f2(i8 0)
  ret i8 %call
}

define i8 @f2(i8 %x) {
entry:
  %load = load i8, ptr @g, align 1
  %cmp = icmp sle i8 %load, 0
  br i1 %cmp, label %exit, label %exit2

exit:
  %call = call range(i8 -4, 44) i8 @optimizer_28366.helper2(i8 0, i8 0)
  ret i8 %call

exit2:
  %call2 = call i8 @unknown.value.i8(i8 0)
  ret i8 %call2
}

declare i8 @optimizer_28366.helper2(i8, i8)

declare i8 @unknown.value.i8(i8) #0

attributes #0 = { nounwind willreturn }
