; RUN: llc -O3 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, bfloat %x, ptr %p2) {
entry:
  %load = load bfloat, ptr %p, align 2
  %call = call bfloat @llvm.minimumnum.bf16(bfloat 0xR0000, bfloat %load)
  store bfloat %call, ptr %p2, align 4
  ret void
}

declare bfloat @llvm.minimumnum.bf16(bfloat, bfloat)
