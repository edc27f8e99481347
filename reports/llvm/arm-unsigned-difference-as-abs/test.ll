; RUN: llc -mtriple=thumbv7m-unknown-none-eabi -O3 < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv7m-unknown-none-eabi"

define i32 @f(i32 %x) {
  %low = lshr i32 %x, 7
  %below = icmp ult i32 %low, -2147483647
  %up = sub i32 -2147483647, %low
  %down = sub i32 %low, -2147483647
  %distance = select i1 %below, i32 %up, i32 %down
  ret i32 %distance
}
