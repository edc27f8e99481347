; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64d < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(<2 x i1> %c, ptr %p) #0 {
entry:
  call void @llvm.masked.compressstore.v2i16(<2 x i16> zeroinitializer, ptr align 2 %p, <2 x i1> %c)
  call void @llvm.masked.store.v2i16.p0(<2 x i16> zeroinitializer, ptr align 2 %p, <2 x i1> %c)
  ret void
}

declare void @llvm.masked.compressstore.v2i16(<2 x i16>, ptr, <2 x i1>)

declare void @llvm.masked.store.v2i16.p0(<2 x i16>, ptr, <2 x i1>)

attributes #0 = { "target-features"="+v" }
