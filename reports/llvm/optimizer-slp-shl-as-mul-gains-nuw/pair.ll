target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @src(ptr %p) {
entry:
  %gep = getelementptr i8, ptr %p, i64 2
  %load = load i8, ptr %gep, align 1
  %shl = shl i8 %load, 1
  %gep2 = getelementptr i8, ptr %p, i64 3
  %load2 = load i8, ptr %gep2, align 1
  %mul = mul nuw i8 %load2, 0
  %gep3 = getelementptr i8, ptr %p, i64 4
  %load3 = load i8, ptr %gep3, align 1
  %add = add i8 0, %load3
  %gep4 = getelementptr i8, ptr %p, i64 5
  %load4 = load i8, ptr %gep4, align 1
  %add2 = add i8 %load4, 1
  store i8 %shl, ptr %p, align 1
  %gep5 = getelementptr i8, ptr %p, i64 1
  store i8 %mul, ptr %gep5, align 1
  %gep6 = getelementptr i8, ptr %p, i64 2
  store i8 %add, ptr %gep6, align 1
  %gep7 = getelementptr i8, ptr %p, i64 -1
  store i8 %add2, ptr %gep7, align 1
  ret void
}

define void @tgt(ptr %p) {
entry:
  %gep = getelementptr i8, ptr %p, i64 2
  %gep7 = getelementptr i8, ptr %p, i64 -1
  %0 = load <4 x i8>, ptr %gep, align 1
  %1 = add <4 x i8> <i8 2, i8 0, i8 0, i8 1>, %0
  %2 = mul nuw <4 x i8> <i8 2, i8 0, i8 0, i8 1>, %0
  %3 = shufflevector <4 x i8> %1, <4 x i8> %2, <4 x i32> <i32 4, i32 5, i32 2, i32 3>
  %4 = shufflevector <4 x i8> %3, <4 x i8> poison, <4 x i32> <i32 3, i32 0, i32 1, i32 2>
  store <4 x i8> %4, ptr %gep7, align 1
  ret void
}
