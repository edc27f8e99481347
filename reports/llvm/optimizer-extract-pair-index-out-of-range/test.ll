; RUN: opt -passes=vector-combine -S -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f() {
entry:
  %extract = extractelement <2 x i16> zeroinitializer, i16 0
  %extract2 = extractelement <2 x i16> zeroinitializer, i16 -1
  %and = and i16 %extract2, %extract
  ret void
}
