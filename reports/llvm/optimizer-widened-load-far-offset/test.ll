; RUN: opt -passes=vector-combine -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <1 x i8> @f(ptr dereferenceable(16) %p) {
entry:
  %gep = getelementptr inbounds i16, ptr %p, i64 4294967298
  %load = load i8, ptr %gep, align 2
  %insert = insertelement <1 x i8> poison, i8 %load, i64 0
  ret <1 x i8> %insert
}
