; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: narrow index zero-extended by inttoptr
; pass: codegenprepare
; bug: narrow-index-add-widened
; defuse: shows code
; defuse: rule addrmode narrow-base-zero-extended
; defuse: gate codegenprepare
; witness: i=-1 c=true -> report(-1); LLVM says report(0xffffffff)
; cause: A narrow index on null becomes the base through inttoptr, which zero-extends where the gep sign-extends.
; report: none found
; found: fuzzing
; confirmed: llc -O0 and llc -O2 give different results when run natively

target triple = "x86_64-unknown-linux-gnu"

declare void @report(ptr) cold

define void @f(i32 %i, i1 %c) {
entry:
  %a = getelementptr i8, ptr null, i32 %i
  br i1 %c, label %use, label %no
use:
  call void @report(ptr %a)
  ret void
no:
  ret void
}
