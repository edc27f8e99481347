; format: 1
; RUN: opt -passes='require<profile-summary>,function(codegenprepare)' -S -codegen-opt-level=2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: branch on poison or undef in codegenprepare ;; udiv
; pass: codegenprepare
; defuse: shows code
; defuse: define argument
; defuse: avoid udiv
; defuse: gate codegenprepare
; witness: %x=poison, %x2=0x800000000000000a -> expected it returns; got branch on poison or undef
; cause: A slow division gets a fast path behind a branch on its operands without a freeze, so a poison dividend is undefined behaviour.
; report: none found
; found: seeds
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i64 @f(i64 %x, i64 %x2) #0 {
entry:
  %udiv = udiv i64 %x, %x2
  ret i64 %udiv
}

attributes #0 = { "target-features"="+idivq-to-divl" }
