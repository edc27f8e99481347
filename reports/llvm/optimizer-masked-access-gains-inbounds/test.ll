; RUN: opt -passes=scalarize-masked-mem-intrin -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <2 x i8> @f(<2 x i1> %c, ptr %p) {
entry:
  %call = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, <2 x i1> %c, <2 x i8> zeroinitializer)
  ret <2 x i8> %call
}

declare <2 x i8> @llvm.masked.load.v2i8.p0(ptr, <2 x i1>, <2 x i8>)
