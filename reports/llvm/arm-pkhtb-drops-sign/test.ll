; RUN: llc -mtriple=armv7a-unknown-linux-gnueabihf < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define i32 @f(i32 %a, i32 %b) {
  %high = and i32 %a, -65536
  %low = ashr i32 %b, 20
  %r = or i32 %high, %low
  ret i32 %r
}
