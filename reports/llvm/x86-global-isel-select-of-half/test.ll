; RUN: llc -O0 -global-isel -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(half %x, ptr %p) {
entry:
  %cmp = fcmp ord half %x, %x
  %select = select i1 %cmp, half %x, half %x
  %fpext = fpext half %select to float
  store float %fpext, ptr %p, align 4
  ret void
}
