target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %p, half %weight, i16 %tag) {
  %bits = bitcast half %weight to i16
  %low = zext i16 %bits to i48
  %wide = zext i16 %tag to i48
  %high = shl i48 %wide, 24
  %pair = or i48 %low, %high
  store i48 %pair, ptr %p
  ret void
}

define void @tgt(ptr %p, half %weight, i16 %tag) {
  %bits = bitcast half %weight to i16
  %low = zext i16 %bits to i48
  %wide = zext i16 %tag to i48
  %high = shl i48 %wide, 24
  %pair = or i48 %low, %high
  %1 = zext i16 %bits to i24
  store i24 %1, ptr %p, align 8
  %2 = zext i16 %tag to i24
  %3 = getelementptr i24, ptr %p, i32 1
  store i24 %2, ptr %3, align 1
  ret void
}
