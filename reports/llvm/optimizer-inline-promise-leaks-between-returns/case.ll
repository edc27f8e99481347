; format: 1
; RUN: opt -passes=inline -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; kind: wrong
; bad: 19 20 21 22
; good: 13 14 15 16 17 18
; finding: llvm-wrong: poison appeared in inline ;; call range umax
; pass: inline
; defuse: shows code
; defuse: forget range
; defuse: hide umax in ret
; defuse: hide call in ret
; defuse: avoid umax
; defuse: gate inline
; witness: %p=&a[0], %x=0x1d5172611e1be9a5; a: 8 bytes of noise 1356, a[0..]=6b 4d 8c 84 2f 24 6d ff; @unknown.value.i64 #1 sets a[0..]=01, returns 24 -> expected 24; got poison
; cause: The range or nofpclass of one returned call is added to the calls that the later returns give.
; report: llvm/llvm-project#185159
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i64 @f(ptr %p, i64 %x) {
entry:
  %call = call range(i64 -1, 88) i64 @f2(i64 0, i64 0, i64 %x, ptr %p)
  ret i64 %call
}

define i64 @f2(i64 %x, i64 %x2, i64 %x3, ptr %p) {
entry:
  %load = load i64, ptr %p, align 8
  %cmp = icmp sgt i64 %load, 0
  br i1 %cmp, label %exit, label %exit2

exit:
  %call = call range(i64 -9, 13) i64 @llvm.umin.i64(i64 %x3, i64 10)
  ret i64 %call

exit2:
  %call2 = call i64 @unknown.value.i64(i64 0)
  ret i64 %call2
}

declare i64 @llvm.umin.i64(i64, i64)

declare i64 @unknown.value.i64(i64) #0

attributes #0 = { nounwind willreturn }
