; RUN: opt -passes=gvn -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p, <2 x i8> %x) {
entry:
  %insert = insertelement <2 x i8> zeroinitializer, i8 0, i64 1
  store <2 x i8> %x, ptr %p
  %load = load i8, ptr %p
  ret i8 %load
}
