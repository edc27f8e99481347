; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: SIGSEGV from a stack overflow in codegenprepare
; pass: codegenprepare
; defuse: shows crash
; defuse: crash SIGSEGV from a stack overflow in codegenprepare
; cause: The matcher looks through ptrtoint and inttoptr without counting depth, so a cycle of them in an unreachable block overflows the stack.
; report: none found
; found: review
; confirmed: opt alone; llc removes the unreachable block first

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  ret void

dead:
  %a = inttoptr i64 %n to ptr
  %n = ptrtoint ptr %a to i64
  store i8 0, ptr %a
  ret void
}
