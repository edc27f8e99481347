; RUN: llc -mtriple=thumbv8.1m.main-none-eabi -O0 < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define void @f(ptr %p, <3 x float> %x) {
entry:
  %fptoui = fptoui <3 x float> %x to <3 x i8>
  store <3 x i8> %fptoui, ptr %p, align 1
  ret void
}
