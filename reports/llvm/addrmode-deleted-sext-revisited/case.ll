; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=riscv64-unknown-linux-gnu < %s
; component: addrmode
; kind: crash
; bad: 20 21 22
; good: 13 14 15 16 17 18 19
; finding: llvm-crash: SIGSEGV at CodeGenPreparePass::run in codegenprepare ;; deleted-sext-revisited
; pass: codegenprepare
; defuse: shows crash
; defuse: vague-crash SIGSEGV at CodeGenPreparePass::run in codegenprepare
; defuse: rule addrmode deleted-sext-revisited
; defuse: gate codegenprepare
; cause: Address type promotion remembers a sext that address sinking then deletes as dead, and reads it again at the next sext of the same value.
; report: none found
; found: fuzzing
; confirmed: opt and llc -O2 both segfault

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define ptr @f(ptr %p, i8 %x) {
entry:
  %first = sext i8 %x to i64
  %a = getelementptr [0 x i32], ptr %p, i64 %first
  br label %exit

exit:
  call void asm sideeffect "", "*m"(ptr elementtype(i64) %a)
  %second = sext i8 %x to i64
  %b = getelementptr i8, ptr %p, i64 %second
  ret ptr %b
}
