; RUN: llc -mtriple=armv7a-unknown-linux-gnueabihf < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define i32 @f(i32 %address) {
  %p = inttoptr i32 %address to ptr
  store i32 -4095, ptr %p, align 4
  %next = sub i32 %address, -4095
  ret i32 %next
}
