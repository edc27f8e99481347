; RUN: opt -passes=vector-combine -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <4 x i16> @f(i64 %x) {
entry:
  %bitcast = bitcast i64 %x to <4 x i16>
  %or = or disjoint <4 x i16> %bitcast, splat (i16 1)
  ret <4 x i16> %or
}
