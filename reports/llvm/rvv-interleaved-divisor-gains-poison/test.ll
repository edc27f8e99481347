; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64 < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define <3 x i8> @f(ptr %p) {
entry:
  %load = load <20 x i8>, ptr %p, align 16
  %srem = srem <20 x i8> %load, splat (i8 100)
  %shuffle = shufflevector <20 x i8> %srem, <20 x i8> poison, <3 x i32> <i32 poison, i32 7, i32 12>
  ret <3 x i8> %shuffle
}
