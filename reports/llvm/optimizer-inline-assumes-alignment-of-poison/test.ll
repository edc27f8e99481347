; RUN: opt -passes=inline -S -preserve-alignment-assumptions-during-inlining -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v64:64:64-v128:128:128-a0:0:64-s0:64:64-f80:128:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  call void @f2(ptr %p, ptr %p, ptr %p)
  ret void
}

define void @f2(ptr align 128 %p, ptr %p2, ptr %p3) {
entry:
  %gep = getelementptr float, ptr %p, i64 0
  ret void
}
