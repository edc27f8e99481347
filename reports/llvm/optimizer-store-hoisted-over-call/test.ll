; RUN: opt -passes=memcpyopt -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-i64:64-f80:128-n8:16:32:64"
target triple = "x86_64-unknown-linux-gnu"

%S = type { ptr, i8, i32 }

define void @f(ptr %p, ptr noalias %p2) {
entry:
  %load = load %S, ptr %p
  call void @unknown.effect()
  store %S %load, ptr %p2
  ret void
}

declare void @unknown.effect()
