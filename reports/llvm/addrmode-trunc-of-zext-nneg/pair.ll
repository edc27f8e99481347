target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @src(i32 %x, ptr %out, i1 %c) {
entry:
  %v = freeze i32 %x
  %w = zext nneg i32 %v to i64
  br i1 %c, label %wide, label %narrow

wide:
  store i64 %w, ptr %out
  ret i32 0

narrow:
  ret i32 %v
}

define i32 @tgt(i32 %x, ptr %out, i1 %c) {
entry:
  %v = freeze i32 %x
  %w = zext nneg i32 %v to i64
  br i1 %c, label %wide, label %narrow

wide:
  store i64 %w, ptr %out, align 8
  ret i32 0

narrow:
  %0 = trunc i64 %w to i32
  ret i32 %0
}
