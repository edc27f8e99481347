; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=aarch64-unknown-linux-gnu -addr-sink-new-phis < %s
; component: addrmode
; flags: -addr-sink-new-phis
; kind: crash
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-crash: hang in codegenprepare ;; getelementptr phi store
; pass: codegenprepare
; defuse: shows hang
; defuse: vague-crash hang in codegenprepare
; defuse: hide getelementptr in phi
; defuse: hide phi in phi
; defuse: hide phi in store
; defuse: gate codegenprepare
; cause: When a merged address cannot be sunk, only the outermost new phi is erased. An inner one is then simplified, which counts as a change, and made again.
; report: none found
; found: fuzzing
; confirmed: opt is still running when its CPU limit ends it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, ptr %q, i32 %i, i1 %c) {
entry:
  %d = icmp sgt i32 %i, 3
  br i1 %c, label %left, label %right

left:
  %one = getelementptr i16, ptr %p, i32 %i
  store i8 1, ptr %q
  br label %join

right:
  %twin = getelementptr i16, ptr %p, i32 %i
  store i8 2, ptr %q
  br label %join

join:
  %first = phi ptr [ %one, %left ], [ %twin, %right ]
  br label %loop

loop:
  %a = phi ptr [ %first, %join ], [ %other, %loop ]
  %other = getelementptr i16, ptr %q, i32 %i
  store i16 0, ptr %a
  br i1 %d, label %loop, label %exit

exit:
  ret void
}
