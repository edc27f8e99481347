target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i64 @src(ptr %p) {
  %v = load i32, ptr %p
  %any = or i32 %v, undef
  %wide = zext i32 %any to i64
  %high = lshr i64 %wide, 32
  ret i64 %high
}

define i64 @tgt(ptr %p) {
  %v = load i32, ptr %p, align 4
  %promoted = zext i32 %v to i64
  %any = or i64 %promoted, undef
  %high = lshr i64 %any, 32
  ret i64 %high
}
