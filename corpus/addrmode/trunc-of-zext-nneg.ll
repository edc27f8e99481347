; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 18 19 20 21 22
; good: 13 14 15 16 17
; finding: llvm-wrong: value recomputed from its zext nneg
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode truncation-of-zext-nneg
; defuse: gate codegenprepare
; witness: x=-1 c=false -> returns -1; LLVM says poison
; cause: Users of a value in other blocks get a trunc of its zext nneg, which is poison for a negative value. It shows in clang -O2 output of stb_truetype and stb_vorbis.
; report: none found
; found: fuzzing
; confirmed: the output returns trunc (zext nneg %v), which the LangRef makes poison for a negative %v

target triple = "x86_64-unknown-linux-gnu"

define i32 @f(i32 %x, ptr %out, i1 %c) {
entry:
  %v = freeze i32 %x
  %w = zext nneg i32 %v to i64
  br i1 %c, label %wide, label %narrow
wide:
  store i64 %w, ptr %out
  ret i32 0
narrow:
  ret i32 %v
}
