; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 19 20 21 22
; good: 13 14 15 16 17 18
; finding: llvm-wrong: a flag on getelementptr adds poison in codegenprepare ;; unmerge-keeps-flags
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode unmerge-keeps-flags
; defuse: gate codegenprepare
; witness: %p=&a[0], %c=false; a: 128 bytes of count 0 -> expected &a[4]; got poison
; cause: A gep nuw is rebased on a sibling further on, and keeps the flag with a negative index.
; report: llvm/llvm-project#193487
; found: upstream
; confirmed: the output has a gep nuw by -16, which wraps for every pointer from 16 up

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define ptr @f(ptr %p, i1 %c) {
entry:
  %base = freeze ptr %p
  %high = getelementptr i8, ptr %base, i64 20
  %to = select i1 %c, ptr blockaddress(@f, %one), ptr blockaddress(@f, %two)
  indirectbr ptr %to, [label %one, label %two]

one:
  ret ptr %high

two:
  %low = getelementptr nuw i8, ptr %base, i64 4
  ret ptr %low
}
