; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: Instruction does not dominate all uses! in codegenprepare ;; merged-register-defined-later
; pass: codegenprepare
; defuse: shows crash
; defuse: vague-crash Instruction does not dominate all uses!
; defuse: rule addrmode merged-register-defined-later
; defuse: gate codegenprepare
; cause: A loop's increment stands in for its phi because it precedes the access, but the new select of indices comes before the increment.
; report: none found
; found: fuzzing
; confirmed: opt's verifier rejects the output

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i64 %j, i1 %c) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %one = getelementptr [1 x i32], ptr %p, i64 2, i64 %i
  %two = getelementptr [1 x i32], ptr %p, i64 1, i64 %j
  %a = select i1 %c, ptr %one, ptr %two
  %next = add i64 %i, 1
  store i32 0, ptr %a
  %done = icmp eq i64 %next, 4
  br i1 %done, label %exit, label %loop

exit:
  ret void
}
