; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(half %x, ptr %p) #0 {
entry:
  %fptosi = fptosi half %x to i32
  %sitofp = sitofp i32 %fptosi to half
  store half %sitofp, ptr %p, align 4
  ret void
}

attributes #0 = { "target-features"="+fullfp16" }
