; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=thumbv7a-linux-gnueabihf -relocation-model=pic < %s
; component: addrmode
; flags: -relocation-model=pic
; kind: crash
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-crash: SIGSEGV at Instruction::getFunction in verify in codegenprepare ;; register-erased
; pass: codegenprepare
; defuse: shows crash
; defuse: vague-crash SIGSEGV at Instruction::getFunction in verify
; defuse: rule addrmode register-erased
; defuse: gate codegenprepare
; cause: Both sides of a select have one sext as their index, which matching promotes and erases; the output then holds an instruction that is in no function.
; report: none found
; found: fuzzing
; confirmed: opt alone fails on it

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv7a-linux-gnueabihf"

@g = external dso_local global [512 x i8]

define void @f() {
  %sum = add nsw i8 0, 0
  %i = sext i8 %sum to i32
  %half = getelementptr i16, ptr @g, i32 %i
  %byte = getelementptr i8, ptr @g, i32 %i
  %p = select i1 false, ptr %half, ptr %byte
  call void asm sideeffect "", "*m"(ptr elementtype(i8) %p)
  ret void
}
