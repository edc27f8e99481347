; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve -O3 < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p, <16 x i8> %x) #0 {
entry:
  %gep = getelementptr i8, ptr %p, i32 176
  %load = load <16 x i8>, ptr %gep, align 4
  %shuffle = shufflevector <16 x i8> %load, <16 x i8> zeroinitializer, <1 x i32> zeroinitializer
  %shuffle2 = shufflevector <1 x i8> %shuffle, <1 x i8> zeroinitializer, <2 x i32> zeroinitializer
  store <2 x i8> %shuffle2, ptr %p, align 1
  %gep2 = getelementptr i8, ptr %p, <16 x i32> zeroinitializer
  %gep3 = getelementptr i8, ptr %p, i32 272
  %load2 = load <16 x i8>, ptr %gep3, align 4
  %cmp = icmp slt <16 x i8> %load2, zeroinitializer
  %call = call <16 x i8> @llvm.masked.gather.v16i8.v16p0(<16 x ptr> align 1 %gep2, <16 x i1> %cmp, <16 x i8> zeroinitializer)
  %shuffle3 = shufflevector <16 x i8> %x, <16 x i8> %call, <16 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6, i32 9, i32 8, i32 11, i32 10, i32 13, i32 12, i32 15, i32 14>
  store <16 x i8> %shuffle3, ptr %p, align 4
  ret void
}

declare <16 x i8> @llvm.masked.gather.v16i8.v16p0(<16 x ptr>, <16 x i1>, <16 x i8>)

attributes #0 = { "target-features"="+mve" }
