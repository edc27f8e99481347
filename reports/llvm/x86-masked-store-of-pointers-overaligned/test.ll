; RUN: llc -O3 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, <8 x ptr> %p2) {
entry:
  call void @llvm.masked.store.v8p0.p0(<8 x ptr> %p2, ptr align 16 %p, <8 x i1> <i1 false, i1 true, i1 false, i1 true, i1 true, i1 false, i1 true, i1 false>)
  ret void
}

declare void @llvm.masked.store.v8p0.p0(<8 x ptr>, ptr, <8 x i1>)
