; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define <4 x i32> @f(ptr %p, ptr %q, <4 x i32> %x) #0 {
  %mask = icmp sgt <4 x i32> %x, zeroinitializer
  %rest = load <4 x i8>, ptr %q, align 4
  %bytes = call <4 x i8> @llvm.masked.load.v4i8.p0(ptr align 1 %p, <4 x i1> %mask, <4 x i8> %rest)
  %halves = sext <4 x i8> %bytes to <4 x i16>
  %words = zext <4 x i16> %halves to <4 x i32>
  ret <4 x i32> %words
}

declare <4 x i8> @llvm.masked.load.v4i8.p0(ptr, <4 x i1>, <4 x i8>)

attributes #0 = { "target-features"="+mve" }
