; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: register of the mode zero-extended in place
; pass: codegenprepare
; bug: narrow-index-add-widened
; defuse: shows code
; defuse: rule addrmode register-promoted-in-place
; defuse: gate codegenprepare
; witness: n=-1 c=true -> report(g+0xfffffffe); LLVM says report(g+0x1fffffffe)
; cause: The mode holds a narrow index, which a gep sign-extends; promoting its zext then widens that same value in place, with zeros.
; report: none found
; found: fuzzing
; confirmed: llc -O0 and llc -O2 give different results when run natively

target triple = "x86_64-unknown-linux-gnu"

@g = dso_local global [512 x i8] zeroinitializer

declare void @report(ptr) cold

define void @f(i32 %n, i1 %c) {
entry:
  %k = or i32 %n, 1
  %wide = zext i32 %k to i64
  %mid = getelementptr i8, ptr @g, i32 %k
  %a = getelementptr i8, ptr %mid, i64 %wide
  br i1 %c, label %use, label %no
use:
  call void @report(ptr %a)
  ret void
no:
  ret void
}
