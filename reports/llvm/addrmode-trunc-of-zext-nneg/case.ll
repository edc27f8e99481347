; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 18 19 20 21 22
; good: 13 14 15 16 17
; finding: llvm-wrong: a flag on zext adds poison in codegenprepare ;; truncation-of-zext-nneg
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode truncation-of-zext-nneg
; defuse: gate codegenprepare
; witness: %x=0x873dc6ae, %out=&a[128], %c=false; a: 256 bytes of noise 944 -> expected 0x873dc6ae; got poison
; cause: Users of a value in other blocks get a trunc of its zext nneg, which is poison for a negative value. It shows in clang -O2 output of stb_truetype and stb_vorbis.
; report: none found
; found: fuzzing
; confirmed: the output returns trunc (zext nneg %v), which the LangRef makes poison for a negative %v

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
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
