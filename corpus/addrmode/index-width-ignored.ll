; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: index width of the data layout ignored
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode index-width-ignored
; defuse: gate codegenprepare
; witness: i=0x100000000 c=true -> report(p+0x100000004); LLVM says report(p+4)
; cause: A 64-bit add between ptrtoint and inttoptr becomes a gep, which changes only the low 32 bits under this data layout.
; report: none found
; found: fuzzing
; confirmed: the output's gep has a 64-bit index, which the LangRef truncates to the index width

target datalayout = "e-m:e-p:64:64:64:32-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @report(ptr) cold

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
