target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @src(ptr noalias %p) {
entry:
  %gep = getelementptr i8, ptr %p, i64 1
  %load = load i8, ptr %gep, align 1
  %zext = zext i8 %load to i16
  %shl = shl i16 %zext, 8
  %gep2 = getelementptr i8, ptr %p, i64 2
  call void @unknown.effect()
  %load2 = load i8, ptr %gep2, align 1
  %zext2 = zext i8 %load2 to i16
  %shl2 = shl i16 %zext2, 16
  %or = or disjoint i16 %shl, %shl2
  ret i16 %or
}

declare void @unknown.effect()

define i16 @tgt(ptr noalias %p) {
entry:
  %gep = getelementptr i8, ptr %p, i64 1
  %load = load i16, ptr %gep, align 1
  %0 = shl i16 %load, 8
  %gep2 = getelementptr i8, ptr %p, i64 2
  call void @unknown.effect()
  %load2 = load i8, ptr %gep2, align 1
  %zext2 = zext i8 %load2 to i16
  ret i16 %0
}
