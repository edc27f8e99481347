; RUN: llc -O3 -global-isel -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f() {
entry:
  %call = call i1 @f2(i64 0, i256 0, i64 0, i128 0, i16 0, i64 0, i64 0)
  ret void
}

define i1 @f2(i64 %x, i256 %x2, i64 %x3, i128 %x4, i16 %x5, i64 %x6, i64 %x7) {
entry:
  %trunc = trunc i64 0 to i16
  %sitofp = sitofp i16 %trunc to fp128
  %call = call i1 @callee(fp128 %sitofp, i32 0, fp128 0xL00000000000000000000000000000000, fp128 0xL00000000000000000000000000000000, <2 x i1> zeroinitializer, fp128 0xL00000000000000000000000000000000, i33 0, fp128 0xL00000000000000000000000000000000)
  ret i1 false
}

declare i1 @callee(fp128, i32, fp128, fp128, <2 x i1>, fp128, i33, fp128) #0

attributes #0 = { nounwind noinline }
