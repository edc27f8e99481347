; format: 1
; RUN: opt -passes=vector-combine -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: value changed in vector-combine ;; insertelement load store
; pass: vector-combine
; defuse: shows code
; defuse: hide insertelement in vector/store
; defuse: hide load in vector/insertelement
; defuse: hide argument in vector/load
; defuse: gate vector-combine
; witness: %p=&a[128]; a: 256 bytes of noise 3156, a[128..]=63 ba f9 ec 0a 45 b9 02 ca c7 b8 c8 83 0f d4 43 0f 54 a7 39 76 81 43 ad -> expected d3 ff 76 d4 05 85 42 00; got 00 ff 76 d4 05 85 42 00
; cause: A one-lane update becomes a scalar store whose unsigned lane number is sign-extended by getelementptr.
; report: llvm/llvm-project#214650
; found: rediscovered
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %load = load <24 x i8>, ptr %p, align 8
  %insert = insertelement <24 x i8> %load, i8 0, i5 -9
  store <24 x i8> %insert, ptr %p, align 8
  ret void
}
