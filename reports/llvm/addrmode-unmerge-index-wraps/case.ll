; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: value changed in codegenprepare ;; unmerge-index-wraps
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode unmerge-index-wraps
; defuse: gate codegenprepare
; witness: %p=&a[0], %c=false; a: 128 bytes of count 0 -> expected &a[100]; got &a[-156]
; cause: Unmerging geps across an indirectbr subtracts their indices in the narrow index type, where the difference wraps.
; report: none found
; found: fuzzing
; confirmed: llc -O0 and llc -O2 give different results when run natively

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define ptr @f(ptr %p, i1 %c) {
entry:
  %base = freeze ptr %p
  %low = getelementptr i8, ptr %base, i8 -100
  %to = select i1 %c, ptr blockaddress(@f, %one), ptr blockaddress(@f, %two)
  indirectbr ptr %to, [label %one, label %two]

one:
  ret ptr %low

two:
  %high = getelementptr i8, ptr %base, i8 100
  ret ptr %high
}
