; RUN: opt -passes='print<scalar-evolution>' -mtriple=x86_64-unknown-linux-gnu -disable-output < %s 2>&1 | FileCheck %s
; With the fix built, llvm/utils/update_analyze_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(i8 %n, i1 %enter) {
entry:
  br i1 %enter, label %loop, label %again

loop:
  %i = phi i8 [ 0, %entry ], [ %i.n, %loop ]
  %half = lshr i8 %i, 1
  %scaled = mul nuw i8 %half, 3
  %trap = udiv i8 1, %scaled
  %i.n = add i8 %i, 1
  %more = icmp ne i8 %i, %n
  br i1 %more, label %loop, label %left

left:
  %kept = zext i8 %scaled to i16
  br label %again

again:
  %r = phi i16 [ 0, %entry ], [ %kept, %left ], [ %r, %again ]
  %j = phi i16 [ 0, %entry ], [ 0, %left ], [ %j.n, %again ]
  %last = lshr i8 %n, 1
  %plain = mul i8 %last, 3
  %wide = zext i8 %plain to i16
  %total = add i16 %wide, %j
  %j.n = add i16 %j, 1
  %go = icmp ne i16 %j, 1
  br i1 %go, label %again, label %done

done:
  %both = add i16 %total, %r
  ret i16 %both
}
