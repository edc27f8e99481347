; RUN: opt -passes='print<scalar-evolution>' -mtriple=x86_64-unknown-linux-gnu -disable-output < %s 2>&1 | FileCheck %s
; With the fix built, llvm/utils/update_analyze_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(ptr %p, i64 %i, i1 %enter) {
entry:
  br label %loop

loop:
  %j = phi i64 [ 0, %entry ], [ %j.n, %latch ]
  br i1 %enter, label %access, label %latch

access:
  %base = load ptr, ptr %p
  %slot = getelementptr inbounds i32, ptr %base, i64 %i
  store i32 0, ptr %slot
  %next = getelementptr i8, ptr %slot, i64 %j
  store i8 0, ptr %next
  br label %latch

latch:
  %plain = shl i64 %i, 2
  %total = mul i64 %plain, %j
  %j.n = add i64 %j, 1
  %go = icmp ne i64 %j, 1
  br i1 %go, label %loop, label %done

done:
  %zero = icmp eq i64 %total, 0
  %r = zext i1 %zero to i16
  ret i16 %r
}
