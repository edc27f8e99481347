; RUN: opt -passes=slp-vectorizer -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %load = load float, ptr %p, align 4
  %fadd = fadd nnan float %load, 0.000000e+00
  %fadd2 = fadd float %fadd, 0.000000e+00
  %call = call float @llvm.sqrt.f32(float %fadd2)
  %gep = getelementptr float, ptr %p, i64 1
  %load2 = load float, ptr %gep, align 4
  %fadd3 = fadd float %load2, 0.000000e+00
  %call2 = call float @llvm.sqrt.f32(float %fadd3)
  store float %call, ptr %p, align 4
  %gep2 = getelementptr float, ptr %p, i64 1
  store float %call2, ptr %gep2, align 4
  ret void
}

declare float @llvm.sqrt.f32(float)
