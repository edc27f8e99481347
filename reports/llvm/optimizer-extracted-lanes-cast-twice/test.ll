; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(<4 x i8> %x, ptr %p) {
entry:
  %shuffle = shufflevector <4 x i8> %x, <4 x i8> zeroinitializer, <2 x i32> <i32 1, i32 2>
  %bitcast = bitcast <2 x i8> %shuffle to i16
  %bitcast2 = bitcast <2 x i8> %shuffle to half
  store half %bitcast2, ptr %p
  ret i16 %bitcast
}
