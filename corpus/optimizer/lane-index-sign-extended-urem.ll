; format: 1
; RUN: opt -passes=vector-combine -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: value changed in vector-combine ;; insertelement store urem
; pass: vector-combine
; bug: optimizer/lane-index-sign-extended
; defuse: shows code
; defuse: hide udiv in vector/insertelement
; defuse: hide constant in udiv
; defuse: hide insertelement in vector/store
; defuse: avoid odd/udiv
; defuse: gate vector-combine
; witness: %p=&a[128], %x=-16; a: 256 bytes of noise 3066, a[128..]=97 c8 2e e3 40 d1 a6 e9 7c dc 75 5a b6 d9 2b a2 a1 cd dc aa a9 93 90 91 -> expected 97 52 c2 48 ef 63 68 f9; got 00 52 c2 48 ef 63 68 f9
; cause: A one-lane update becomes a scalar store whose unsigned lane number is sign-extended by getelementptr.
; report: llvm/llvm-project#214650
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, i5 %x) {
entry:
  %load = load <24 x i8>, ptr %p, align 8
  %urem = urem i5 %x, -8
  %insert = insertelement <24 x i8> %load, i8 0, i5 %urem
  store <24 x i8> %insert, ptr %p, align 8
  ret void
}
