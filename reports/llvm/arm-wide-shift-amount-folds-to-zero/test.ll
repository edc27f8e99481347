; RUN: llc -mtriple=armv7a-unknown-linux-gnueabihf < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define i64 @f(i32 %x) {
  %unsigned = zext i32 %x to i64
  %signed = sext i32 %x to i64
  %amount = xor i64 %unsigned, %signed
  %r = ashr i64 %amount, %amount
  ret i64 %r
}
