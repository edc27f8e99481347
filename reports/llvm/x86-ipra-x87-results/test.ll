; RUN: llc -O0 -enable-ipra -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  %call = call [4 x double] @f2(i1 false, i64 0)
  ret void
}

define [4 x double] @f2(i1 %c, i64 %x) {
entry:
  ret [4 x double] zeroinitializer
}
