; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: narrow index arithmetic redone at pointer width
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode narrow-arithmetic-widened
; defuse: gate codegenprepare
; witness: i=100 c=true -> report(g-56); LLVM says report(g+200)
; cause: An add that wraps in a narrow gep index is split into sext(i) and an offset.
; report: none found
; found: fuzzing
; confirmed: llc -O0 and llc -O2 give different results when run natively

target triple = "x86_64-unknown-linux-gnu"

@g = dso_local global [512 x i8] zeroinitializer

declare void @report(ptr) cold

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
