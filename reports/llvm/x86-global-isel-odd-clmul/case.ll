; format: 1
; RUN: llc -O3 -global-isel -mtriple=x86_64-unknown-linux-gnu -filetype=obj < %s
; component: x86
; kind: crash
; bad: 22
; finding: llvm-crash: SIGSEGV at RegisterBank::covers in InstructionSelect
; pass: InstructionSelect
; defuse: shows crash
; defuse: crash SIGSEGV at RegisterBank::covers in InstructionSelect
; cause: GlobalISel's selector dies on a carry-less product of 26 bits.
; report: not searched
; found: fuzzing
; confirmed: llc alone dies

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f() {
entry:
  %call = call i26 @llvm.clmul.i26(i26 1, i26 0)
  %trunc = trunc i26 %call to i8
  ret i8 %trunc
}

declare i26 @llvm.clmul.i26(i26, i26)
