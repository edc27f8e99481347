; RUN: llc -O1 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define [2 x i8] @f([2 x i8] %x) #0 {
entry:
  ret [2 x i8] %x
}

attributes #0 = { "zero-call-used-regs"="all" }
