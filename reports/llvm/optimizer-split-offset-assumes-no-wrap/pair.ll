target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define ptr @src(ptr %p, i8 %x) {
entry:
  %add = add i8 %x, 1
  %gep = getelementptr inbounds i8, ptr %p, i8 %add
  ret ptr %gep
}

define ptr @tgt(ptr %p, i8 %x) {
entry:
  %0 = sext i8 %x to i64
  %1 = getelementptr i8, ptr %p, i64 %0
  %gep2 = getelementptr i8, ptr %1, i64 1
  ret ptr %gep2
}
