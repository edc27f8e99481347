; RUN: llc -O1 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, bfloat %x, ptr %p2) {
entry:
  %gep = getelementptr i8, ptr %p, i64 5
  %load = load bfloat, ptr %gep, align 2
  %call = call bfloat @llvm.fma.bf16(bfloat %x, bfloat %load, bfloat 0xR3F80)
  store bfloat %call, ptr %p2, align 4
  ret void
}

declare bfloat @llvm.fma.bf16(bfloat, bfloat, bfloat)
