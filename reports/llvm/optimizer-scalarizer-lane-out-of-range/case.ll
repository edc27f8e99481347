; format: 1
; RUN: opt -passes=scalarizer -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: SIGSEGV at ScalarizerPass::run in scalarizer ;; extractelement
; pass: scalarizer
; defuse: shows crash
; defuse: vague-crash SIGSEGV at ScalarizerPass::run in scalarizer
; defuse: tame vector/extractelement
; defuse: hide constant in vector/extractelement
; defuse: gate scalarizer
; cause: The scalarizer indexes its list of lanes with a constant that is out of range.
; report: llvm/llvm-project#179880
; found: seeds
; confirmed: opt alone fails on it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  %extract = extractelement <2 x i8> zeroinitializer, i64 -1
  ret void
}
