; RUN: opt -passes=sroa -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i1 %c, i1 %c2) {
entry:
  %alloca = alloca i16
  %alloca2 = alloca i16
  %alloca3 = alloca i16
  store volatile i8 0, ptr %alloca
  %select = select i1 %c, ptr %alloca3, ptr %alloca
  %select2 = select i1 %c2, ptr %alloca2, ptr %select
  %load = load i8, ptr %select2
  ret void
}
