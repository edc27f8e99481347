; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: truncating ptrtoint taken for a no-op
; witness: %p=&a[128], %c=true; a: 256 bytes -> expected a call report(-20608); got a call report(&a[128])
; cause: The matcher takes every ptrtoint for a no-op, even one that truncates.
; report: none found
; found: fuzzing
; confirmed: llc -O0 and llc -O2 give different results when run natively

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @report(ptr) #0

define void @f(ptr %p, i1 %c) {
entry:
  %low = ptrtoint ptr %p to i16
  %a = getelementptr i8, ptr null, i16 %low
  br i1 %c, label %use, label %no

use:
  call void @report(ptr %a)
  ret void

no:
  ret void
}

attributes #0 = { cold }
