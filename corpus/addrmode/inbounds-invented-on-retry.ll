; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: inbounds invented when a match is retried
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode inbounds-invented
; defuse: gate codegenprepare
; witness: p=start of a 64-byte object i=76 j=7 c=true -> report(p+166); LLVM says report(poison)
; cause: When the index of a gep does not fit, the matcher retries with the base in a register and forgets that the gep lacks inbounds.
; report: none found
; found: fuzzing
; confirmed: the output has an inbounds gep and the input has none

target triple = "x86_64-unknown-linux-gnu"

declare void @report(ptr) cold

define void @f(ptr %p, i64 %i, i64 %j, i1 %c) {
entry:
  %row = getelementptr i16, ptr %p, i64 %i
  %a = getelementptr i16, ptr %row, i64 %j
  br i1 %c, label %use, label %no
use:
  call void @report(ptr %a)
  ret void
no:
  ret void
}
