; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, ptr %q, i1 %c, i1 %d) {
entry:
  %x = load i64, ptr %p
  br i1 %d, label %other, label %inner

other:
  %twin = bitcast i64 %x to i64
  br label %exit

inner:
  br i1 %c, label %copy, label %read

copy:
  %same = bitcast i64 %x to i64
  br label %join

read:
  %y = load i64, ptr %q
  br label %join

join:
  %one = phi i64 [ %same, %copy ], [ %y, %read ]
  %again = bitcast i64 %one to i64
  br label %exit

exit:
  %two = phi i64 [ %again, %join ], [ %twin, %other ]
  %last = bitcast i64 %two to i64
  store i64 %last, ptr %q
  ret void
}
