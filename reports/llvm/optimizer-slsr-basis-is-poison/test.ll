; RUN: opt -passes=slsr -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(i8 %x) {
entry:
  %shl = shl i8 %x, -1
  %add = add i8 %x, %shl
  %mul = mul i8 %x, -1
  %add2 = add i8 %x, %mul
  ret i8 %add2
}
