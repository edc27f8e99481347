; RUN: llc -O3 -fast-isel -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i1 @f(i5 %x) {
entry:
  %lshr = lshr i5 %x, 4
  %and = and i5 %x, 1
  %cmp = icmp eq i5 %lshr, %and
  ret i1 %cmp
}
