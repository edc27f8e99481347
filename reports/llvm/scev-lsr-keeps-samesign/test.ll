; RUN: opt -passes='function(print<scalar-evolution>,loop-rotate,loop-reduce,instnamer,print<scalar-evolution>)' -S -mtriple=armv7-linux-gnueabihf < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7-linux-gnueabihf"

define void @f(ptr %p) {
entry:
  %gep = getelementptr i8, ptr %p, i64 1
  br label %loop

loop:
  %phi = phi ptr [ %gep, %entry ], [ %gep2, %loop ]
  %gep2 = getelementptr i8, ptr %phi, i64 -1
  %cmp = icmp samesign ne ptr %phi, %p
  br i1 %cmp, label %loop, label %exit

exit:
  ret void
}
