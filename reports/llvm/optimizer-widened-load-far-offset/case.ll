; format: 1
; RUN: opt -passes=vector-combine -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: value changed in vector-combine ;; getelementptr load
; pass: vector-combine
; defuse: shows code
; defuse: tame getelementptr
; defuse: drop getelementptr
; defuse: hide getelementptr in load
; defuse: gate vector-combine
; witness: %p=&a[1024]; a: 2048 bytes of count -1024, endless after -> expected <-71>; got <4>
; cause: The element offset is cut to 32 bits before the test that it lies inside the widened load.
; report: llvm/llvm-project#210903
; found: given
; confirmed: the case and the witness were read against the LangRef, by a model
; since: 2026-12-31

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <1 x i8> @f(ptr dereferenceable(16) %p) {
entry:
  %gep = getelementptr inbounds i16, ptr %p, i64 4294967298
  %load = load i8, ptr %gep, align 2
  %insert = insertelement <1 x i8> poison, i8 %load, i64 0
  ret <1 x i8> %insert
}
