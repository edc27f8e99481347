; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  call preserve_mostcc void @f2(ptr sret([69 x i64]) align 8 %p, i64 0, i64 0, i64 0)
  ret void
}

define preserve_mostcc void @f2(ptr sret([69 x i64]) %p, i64 %x, i64 %x2, i64 %x3) {
entry:
  musttail call preserve_mostcc void @f3(ptr sret([69 x i64]) align 8 %p, i64 0, i64 0, i64 1)
  ret void
}

define preserve_mostcc void @f3(ptr sret([69 x i64]) %p, i64 %x, i64 %x2, i64 %x3) {
entry:
  store i64 %x3, ptr %p, align 1
  ret void
}
