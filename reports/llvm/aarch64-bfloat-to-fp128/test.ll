; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, bfloat %x) {
entry:
  %fpext = fpext bfloat %x to fp128
  %bitcast = bitcast fp128 %fpext to i128
  %bitcast2 = bitcast i128 %bitcast to fp128
  store fp128 %bitcast2, ptr %p, align 16
  ret void
}
