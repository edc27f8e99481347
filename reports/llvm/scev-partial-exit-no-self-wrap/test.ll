; RUN: opt -passes='print<scalar-evolution>' -mtriple=x86_64-unknown-linux-gnu -disable-output < %s 2>&1 | FileCheck %s
; With the fix built, llvm/utils/update_analyze_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(i8 %m, i16 %n) #0 {
entry:
  br label %loop

loop:
  %i = phi i8 [ 4, %entry ], [ %i.n, %loop ]
  %k = phi i16 [ 0, %entry ], [ %k.n, %loop ]
  %zeros = phi i16 [ 0, %entry ], [ %zeros.n, %loop ]
  %zero = icmp eq i8 %i, 0
  %one = zext i1 %zero to i16
  %zeros.n = add i16 %zeros, %one
  %i.n = add i8 %i, 4
  %k.n = add i16 %k, 1
  %a = icmp ult i8 %i, %m
  %b = icmp ult i16 %k, %n
  %more = or i1 %a, %b
  br i1 %more, label %loop, label %done

done:
  ret i16 %zeros.n
}

attributes #0 = { mustprogress }
