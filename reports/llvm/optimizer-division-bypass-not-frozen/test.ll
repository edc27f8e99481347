; RUN: opt -passes='require<profile-summary>,function(codegenprepare)' -S -codegen-opt-level=2 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i64 @f(i64 %x, i64 %x2) #0 {
entry:
  %udiv = udiv i64 %x, %x2
  ret i64 %udiv
}

attributes #0 = { "target-features"="+idivq-to-divl" }
