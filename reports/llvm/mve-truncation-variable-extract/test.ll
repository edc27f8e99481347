; RUN: llc -mtriple=thumbv8.1m.main-none-eabi -O3 < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define void @f(<16 x i16> %x, i16 %x2, ptr %p) #0 {
entry:
  %trunc = trunc <16 x i16> %x to <16 x i8>
  %extract = extractelement <16 x i8> %trunc, i16 %x2
  %insert = insertelement <16 x i8> zeroinitializer, i8 %extract, i16 0
  store <16 x i8> %insert, ptr %p, align 1
  ret void
}

attributes #0 = { "target-features"="+mve.fp" }
