target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define ptr @src(i16 %x, ptr %p) {
entry:
  %sub = sub nsw i16 %x, 3
  %trunc = trunc i16 %sub to i8
  %sext = sext i8 %trunc to i16
  %gep = getelementptr i8, ptr %p, i16 %sext
  ret ptr %gep
}

define ptr @tgt(i16 %x, ptr %p) {
entry:
  %0 = trunc i16 %x to i8
  %1 = sext i8 %0 to i16
  %2 = sext i16 %1 to i64
  %3 = getelementptr i8, ptr %p, i64 %2
  %gep2 = getelementptr i8, ptr %3, i64 -3
  ret ptr %gep2
}
