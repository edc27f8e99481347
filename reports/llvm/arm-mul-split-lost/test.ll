; RUN: llc -mtriple=armv7a-unknown-linux-gnueabihf < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define i32 @f(i32 %a, i32 %b) {
  %shifted = lshr i32 %b, 9
  %field = and i32 %shifted, 508
  %product = mul i32 %a, 699040
  %r = add i32 %product, %field
  ret i32 %r
}
