; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <5 x i8> @f(<5 x i1> %c) #0 {
entry:
  %call = call <5 x i8> @llvm.experimental.vector.compress.v5i8(<5 x i8> zeroinitializer, <5 x i1> %c, <5 x i8> zeroinitializer)
  ret <5 x i8> %call
}

declare <5 x i8> @llvm.experimental.vector.compress.v5i8(<5 x i8>, <5 x i1>, <5 x i8>)

attributes #0 = { "target-cpu"="x86-64-v4" }
