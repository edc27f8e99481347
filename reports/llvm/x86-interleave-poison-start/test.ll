; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, <8 x i8> %x) #0 {
entry:
  %shuffle = shufflevector <8 x i8> %x, <8 x i8> zeroinitializer, <48 x i32> <i32 0, i32 poison, i32 0, i32 1, i32 1, i32 1, i32 2, i32 2, i32 2, i32 3, i32 3, i32 3, i32 4, i32 4, i32 4, i32 5, i32 5, i32 5, i32 6, i32 6, i32 6, i32 7, i32 7, i32 poison, i32 8, i32 poison, i32 8, i32 poison, i32 9, i32 9, i32 10, i32 10, i32 10, i32 11, i32 11, i32 11, i32 12, i32 12, i32 12, i32 13, i32 13, i32 13, i32 14, i32 14, i32 14, i32 15, i32 15, i32 15>
  store <48 x i8> %shuffle, ptr %p, align 1
  ret void
}

attributes #0 = { "target-features"="+fma" }
