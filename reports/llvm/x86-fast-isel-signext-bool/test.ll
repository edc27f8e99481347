; RUN: llc -O3 -fast-isel -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  %trunc = trunc i64 1 to i1
  %call = call { i16, i64 } @x86_80.helper1(i32 0, i32 0, i32 0, i32 0, i1 signext %trunc)
  ret void
}

declare { i16, i64 } @x86_80.helper1(i32, i32, i32, i32, i1 signext) #0

attributes #0 = { nounwind noinline }
