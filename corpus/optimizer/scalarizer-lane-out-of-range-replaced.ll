; format: 1
; RUN: opt -passes='scalarizer<load-store>' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: crash
; bad: 22
; finding: llvm-crash: SIGSEGV at Value::doRAUW in scalarizer
; pass: scalarizer
; defuse: shows crash
; defuse: crash SIGSEGV at Value::doRAUW in scalarizer
; bug: scalarizer-lane-out-of-range

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f() {
entry:
  %extract = extractelement <4 x i8> zeroinitializer, i32 5
  ret i8 %extract
}
