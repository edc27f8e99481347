; RUN: llc -mtriple=riscv64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out, i64 %bits) #0 {
  %x = load <5 x i16>, ptr %in, align 2
  %b = trunc i64 %bits to i5
  %m = bitcast i5 %b to <5 x i1>
  call void @llvm.masked.compressstore.v5i16(<5 x i16> %x, ptr align 2 %out, <5 x i1> %m)
  ret void
}

declare void @llvm.masked.compressstore.v5i16(<5 x i16>, ptr, <5 x i1>)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
