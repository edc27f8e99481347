; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: value changed in codegenprepare ;; narrow-arithmetic-widened
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode narrow-arithmetic-widened
; defuse: gate codegenprepare
; witness: %i=32, %c=true; @g: noise 2611 -> expected a call @report(&@g[-124]); got a call @report(&@g[132])
; cause: An add that wraps in a narrow gep index is split into sext(i) and an offset.
; report: none found
; found: fuzzing
; confirmed: llc -O0 and llc -O2 give different results when run natively

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@g = dso_local global [512 x i8] zeroinitializer

define void @f(i8 %i, i1 %c) {
entry:
  %k = add i8 %i, 100
  %a = getelementptr i8, ptr @g, i8 %k
  br i1 %c, label %use, label %no

use:
  call void @report(ptr %a)
  ret void

no:
  ret void
}

declare void @report(ptr) #0

attributes #0 = { cold }
