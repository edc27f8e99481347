; RUN: opt -passes='print<scalar-evolution>' -mtriple=x86_64-unknown-linux-gnu -disable-output < %s 2>&1 | FileCheck %s
; With the fix built, llvm/utils/update_analyze_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(i8 %lim) {
entry:
  br label %loop

loop:
  %n = phi i8 [ 0, %entry ], [ %n1, %loop ]
  %x = phi i8 [ 120, %entry ], [ %x1, %loop ]
  %n1 = add i8 %n, 1
  %x1 = add nsw i8 %x, -60
  %go = icmp sgt i8 %x, %lim
  br i1 %go, label %loop, label %done

done:
  ret i8 %n
}
