; format: 1
; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown < %s
; component: optimizer
; passes: slp-vectorizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: a value with undef is less defined in slp-vectorizer ;; getelementptr insertelement load zext
; pass: slp-vectorizer
; defuse: shows code
; defuse: define argument
; defuse: hide getelementptr in load
; defuse: hide insertelement in vector/insertelement
; defuse: hide load in zext
; defuse: gate slp-vectorizer
; witness: %p=&a[128], %x=poison; a: 256 bytes of count 2984, a[132..]=e8 e9 -> expected <233, 232, 0, 0x0 with any bits in 0xff, 0, 0, 0, poison>; got <233, 232, 0, poison, 0, 0, 0, poison>
; bug: slp-undef-lanes-become-poison

target triple = "x86_64-unknown"

define <8 x i32> @f(ptr %p, i8 %x) {
entry:
  %gep = getelementptr i8, ptr %p, i64 4
  %gep2 = getelementptr i8, ptr %p, i64 5
  %load = load i8, ptr %gep, align 1
  %load2 = load i8, ptr %gep2, align 1
  %zext = zext i8 %load to i32
  %zext2 = zext i8 %load2 to i32
  %zext3 = zext i8 undef to i32
  %zext4 = zext i8 %x to i32
  %insert = insertelement <8 x i32> zeroinitializer, i32 %zext, i32 1
  %insert2 = insertelement <8 x i32> %insert, i32 %zext2, i32 0
  %insert3 = insertelement <8 x i32> %insert2, i32 %zext3, i32 3
  %insert4 = insertelement <8 x i32> %insert3, i32 %zext4, i32 7
  ret <8 x i32> %insert4
}
