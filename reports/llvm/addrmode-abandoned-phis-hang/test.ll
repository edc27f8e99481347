; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=aarch64-unknown-linux-gnu -addr-sink-new-phis < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, ptr %q, i32 %i, i1 %c) {
entry:
  %d = icmp sgt i32 %i, 3
  br i1 %c, label %left, label %right

left:
  %one = getelementptr i16, ptr %p, i32 %i
  store i8 1, ptr %q
  br label %join

right:
  %twin = getelementptr i16, ptr %p, i32 %i
  store i8 2, ptr %q
  br label %join

join:
  %first = phi ptr [ %one, %left ], [ %twin, %right ]
  br label %loop

loop:
  %a = phi ptr [ %first, %join ], [ %other, %loop ]
  %other = getelementptr i16, ptr %q, i32 %i
  store i16 0, ptr %a
  br i1 %d, label %loop, label %exit

exit:
  ret void
}
