target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @src(ptr %p) {
entry:
  %load = load <24 x i8>, ptr %p, align 8
  %insert = insertelement <24 x i8> %load, i8 0, i5 -9
  store <24 x i8> %insert, ptr %p, align 8
  ret void
}

define void @tgt(ptr %p) {
entry:
  %0 = getelementptr inbounds <24 x i8>, ptr %p, i5 0, i5 -9
  store i8 0, ptr %0, align 1
  ret void
}
