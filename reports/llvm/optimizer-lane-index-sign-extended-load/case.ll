; format: 1
; RUN: opt -passes=vector-combine -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: value changed in vector-combine ;; extractelement load
; pass: vector-combine
; defuse: shows code
; defuse: hide load in vector/extractelement
; defuse: hide constant in vector/extractelement
; defuse: avoid odd/vector/extractelement
; defuse: gate vector-combine
; witness: %p=&a[128]; a: 256 bytes of noise 1259, a[128..]=f4 64 97 -> expected 97 00 00 8e 7f cd 30 2e; got f7 00 00 8e 7f cd 30 2e
; cause: One lane of a loaded vector becomes a scalar load whose unsigned lane number is sign-extended by getelementptr.
; report: llvm/llvm-project#212468
; found: rediscovered
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %load = load <3 x i8>, ptr %p, align 2
  %extract = extractelement <3 x i8> %load, i2 -2
  %insert = insertelement <3 x i8> zeroinitializer, i8 %extract, i5 0
  store <3 x i8> %insert, ptr %p, align 2
  ret void
}
