; RUN: llc -O2 -mtriple=aarch64_be-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define void @f(<16 x i8> %x, <16 x float> %x2, ptr %p) {
entry:
  %fptoui = fptoui <16 x float> %x2 to <16 x i8>
  %shuffle = shufflevector <16 x i8> %x, <16 x i8> %fptoui, <16 x i32> <i32 0, i32 17, i32 2, i32 19, i32 20, i32 5, i32 6, i32 23, i32 24, i32 25, i32 10, i32 27, i32 28, i32 13, i32 30, i32 15>
  store <16 x i8> %shuffle, ptr %p, align 1
  ret void
}
