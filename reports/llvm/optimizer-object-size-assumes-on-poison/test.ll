; RUN: opt -passes=lower-constant-intrinsics -S -mtriple=x86_64-apple-darwin10.0.0 < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v64:64:64-v128:128:128-a0:0:64-s0:64:64-f80:128:128-n8:16:32:64"
target triple = "x86_64-apple-darwin10.0.0"

define void @f(i8 %x) {
entry:
  %alloca = alloca i8, i42 0, align 1
  %gep = getelementptr i8, ptr %alloca, i8 %x
  %call = call i8 @llvm.objectsize.i8(ptr %gep, i1 false, i1 true, i1 true)
  ret void
}

declare i8 @llvm.objectsize.i8(ptr, i1, i1, i1)
