; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: value changed in codegenprepare ;; index-width-ignored
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode index-width-ignored
; defuse: gate codegenprepare
; witness: %p=&a[128], %i=0xbeefd7939ede92e4, %c=true; a: 256 bytes of count 2880; @report #1 sets a[128..]=01, returns -> expected a call @report(0xbef02ce8fee04268); got a call @report(0x5555fee04268)
; cause: A 64-bit add between ptrtoint and inttoptr becomes a gep, which changes only the low 32 bits under this data layout.
; report: none found
; found: fuzzing
; confirmed: the output's gep has a 64-bit index, which the LangRef truncates to the index width

target datalayout = "e-m:e-p:64:64:64:32-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i64 %i, i1 %c) {
entry:
  %n = ptrtoint ptr %p to i64
  %sum = add i64 %n, %i
  %a = inttoptr i64 %sum to ptr
  %b = getelementptr i8, ptr %a, i32 4
  br i1 %c, label %use, label %no

use:
  call void @report(ptr %b)
  ret void

no:
  ret void
}

declare void @report(ptr) #0

attributes #0 = { cold }
