; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 15 16 17
; good: 13 14 18 19 20 21 22
; finding: llvm-wrong: geps of different element types unmerged
; witness: c=false -> returns p+12; LLVM says p+9
; cause: Unmerging geps across an indirectbr subtracts their indices although they count elements of different sizes.
; report: llvm/llvm-project#68587
; found: fuzzing
; confirmed: the output returns a gep of 2 i32 from p+1

target triple = "x86_64-unknown-linux-gnu"

define ptr @f(ptr %p, i1 %c) {
entry:
  %base = freeze ptr %p
  %byte = getelementptr i8, ptr %base, i64 1
  %to = select i1 %c, ptr blockaddress(@f, %one), ptr blockaddress(@f, %two)
  indirectbr ptr %to, [label %one, label %two]
one:
  ret ptr %byte
two:
  %word = getelementptr i32, ptr %base, i64 3
  ret ptr %word
}
