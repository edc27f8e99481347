; RUN: llc -O3 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, i64 %x, i64 %x2, i192 %x3, ptr %p2, i32 %x4, i32 %x5, ptr %p3, i1 %c) #0 {
entry:
  br label %loop

loop:
  %load = load i32, ptr %p3, align 1
  %call = call tailcc i64 @f2(i256 0, i32 0, i32 %x5, i32 %x4, i32 0, float 0.000000e+00, i32 0)
  store i192 %x3, ptr %p2, align 16
  %gep = getelementptr i8, ptr %p2, i64 32
  store i64 %x2, ptr %gep, align 8
  %gep2 = getelementptr i8, ptr %p2, i64 24
  store i64 %x, ptr %gep2, align 8
  store i32 %load, ptr %p2, align 4
  %gep3 = getelementptr i8, ptr %p2, i64 40
  store i64 1, ptr %gep3, align 8
  store i64 1, ptr %p, align 8
  br i1 %c, label %loop, label %exit

exit:
  ret void
}

define tailcc i64 @f2(i256 %x, i32 %x2, i32 %x3, i32 %x4, i32 %x5, float %x6, i32 %x7) {
entry:
  %call = musttail call tailcc i64 @f3(i32 0, float 0.000000e+00, i32 0, i32 0, i32 0, i32 0, i256 0)
  ret i64 %call
}

define tailcc i64 @f3(i32 %x, float %x2, i32 %x3, i32 %x4, i32 %x5, i32 %x6, i256 %x7) {
entry:
  ret i64 0
}

attributes #0 = { sspreq }
