; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <3 x i8> @f(float %x) {
entry:
  %cmp = fcmp olt float 0.000000e+00, 0.000000e+00
  %cmp2 = fcmp olt float 0.000000e+00, %x
  %insert = insertelement <3 x i1> undef, i1 %cmp, i64 0
  %zext = zext <3 x i1> %insert to <3 x i8>
  ret <3 x i8> %zext
}
