; RUN: llc -mtriple=thumbv7a-unknown-none-eabi < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv7a-unknown-none-eabi"

define i8 @f(i1 %c) #0 {
entry:
  br i1 %c, label %exit, label %exit2

exit:
  %ashr = ashr i8 0, 0
  ret i8 0

exit2:
  %lshr = lshr i8 0, 0
  ret i8 1
}

attributes #0 = { "target-cpu"="swift" minsize }
