; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: truncating ptrtoint taken for a no-op
; pass: codegenprepare
; bug: narrow-index-add-widened
; defuse: shows code
; defuse: rule addrmode resizing-ptrtoint-ignored
; defuse: gate codegenprepare
; witness: p=0x10005 c=true -> report(5); LLVM says report(0x10005)
; cause: The matcher takes every ptrtoint for a no-op, even one that truncates.
; report: none found
; found: fuzzing
; confirmed: llc -O0 and llc -O2 give different results when run natively

target triple = "x86_64-unknown-linux-gnu"

declare void @report(ptr) cold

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
