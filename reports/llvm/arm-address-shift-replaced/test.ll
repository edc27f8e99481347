; RUN: llc -mtriple=armv7a-unknown-linux-gnueabihf < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define i8 @f(ptr %p, i32 %x) {
  %hash = mul i32 %x, 699040
  %slot = lshr i32 %hash, 26
  %q = getelementptr i8, ptr %p, i32 %slot
  %v = load i8, ptr %q, align 1
  ret i8 %v
}
