; RUN: opt -S -simplifycfg-require-and-preserve-domtree=1 -force-vector-width=8 -force-vector-interleave=1 -enable-interleaved-mem-accesses -enable-masked-interleaved-mem-accesses -passes='loop-vectorize,instcombine<no-verify-fixpoint>,simplifycfg' -mtriple=i386-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-f64:32:64-f80:32-n8:16:32-S128"
target triple = "i386-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2) #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb2 ]
  %cmp = icmp ugt i8 1, %phi
  br i1 %cmp, label %bb, label %bb2

bb:
  %shl = shl i8 %phi, 1
  %gep = getelementptr i8, ptr %p, i8 %shl
  %load = load i8, ptr %gep, align 1
  store i8 %load, ptr %p2, align 1
  br label %bb2

bb2:
  %add = add i8 %phi, 1
  %cmp2 = icmp eq i8 %add, 16
  br i1 %cmp2, label %exit, label %loop

exit:
  ret void
}

attributes #0 = { "target-cpu"="skx" }
