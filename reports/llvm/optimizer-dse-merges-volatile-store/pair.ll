target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @src(ptr %p) {
entry:
  store i16 0, ptr %p, align 1
  store volatile i8 0, ptr %p, align 1
  ret void
}

define void @tgt(ptr %p) {
entry:
  store i16 0, ptr %p, align 1
  ret void
}
