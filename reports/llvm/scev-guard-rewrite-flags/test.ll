; RUN: opt -passes='print<scalar-evolution>' -mtriple=x86_64-unknown-linux-gnu -disable-output < %s 2>&1 | FileCheck %s
; With the fix built, llvm/utils/update_analyze_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(i8 %x, i8 %y) {
entry:
  %sum = add nsw i8 %x, %y
  %trap = udiv i8 1, %sum
  %five = icmp eq i8 %x, 5
  br i1 %five, label %loop, label %again

loop:
  %i = phi i8 [ 0, %entry ], [ %i.n, %loop ]
  %i.n = add i8 %i, 1
  %more = icmp ult i8 %i, %sum
  br i1 %more, label %loop, label %again

again:
  %j = phi i16 [ 0, %entry ], [ 0, %loop ], [ %j.n, %again ]
  %plain = add i8 %y, 5
  %wide = sext i8 %plain to i16
  %total = add i16 %wide, %j
  %j.n = add i16 %j, 1
  %go = icmp ne i16 %j, 1
  br i1 %go, label %again, label %done

done:
  ret i16 %total
}
