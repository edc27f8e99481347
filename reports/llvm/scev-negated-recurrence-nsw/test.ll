; RUN: opt -passes='print<scalar-evolution>' -mtriple=x86_64-unknown-linux-gnu -disable-output < %s 2>&1 | FileCheck %s
; With the fix built, llvm/utils/update_analyze_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(i8 range(i8 -128, 2) %step) {
entry:
  br label %loop

loop:
  %x = phi i8 [ 100, %entry ], [ %x.n, %loop ]
  %first = phi i1 [ true, %entry ], [ false, %loop ]
  %negated = sub i8 0, %x
  %wide = sext i8 %negated to i16
  %x.n = add nsw i8 %x, %step
  %more = icmp ne i1 %first, false
  br i1 %more, label %loop, label %done

done:
  ret i16 %wide
}
