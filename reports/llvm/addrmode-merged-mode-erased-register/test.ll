; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=thumbv7a-linux-gnueabihf -relocation-model=pic < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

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
