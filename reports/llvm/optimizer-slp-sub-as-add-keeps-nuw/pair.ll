target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %p, i16 %x) {
entry:
  %sub = sub nuw i16 -1, -1
  %add = add nuw i16 %x, 0
  %gep = getelementptr i16, ptr %p, i64 6
  store i16 %sub, ptr %gep, align 2
  %gep2 = getelementptr i16, ptr %p, i64 7
  store i16 %add, ptr %gep2, align 2
  ret void
}

define void @tgt(ptr %p, i16 %x) {
entry:
  %0 = insertelement <2 x i16> <i16 1, i16 poison>, i16 %x, i32 1
  %1 = add nuw <2 x i16> <i16 -1, i16 0>, %0
  %gep = getelementptr i16, ptr %p, i64 6
  store <2 x i16> %1, ptr %gep, align 2
  ret void
}
