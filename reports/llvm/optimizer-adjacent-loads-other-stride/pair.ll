target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @src(ptr %p, i8 %x) {
entry:
  %add = add i8 %x, 1
  %sext = sext i8 %add to i16
  %gep = getelementptr i8, ptr %p, i16 %sext
  %load = load i8, ptr %gep
  %add2 = add nsw i8 %x, 0
  %sext2 = sext i8 %add2 to i16
  %gep2 = getelementptr i32, ptr %p, i16 %sext2
  %load2 = load i8, ptr %gep2
  ret i8 %load
}

define i8 @tgt(ptr %p, i8 %x) {
entry:
  %add2 = add nsw i8 %x, 0
  %sext2 = sext i8 %add2 to i16
  %gep2 = getelementptr i32, ptr %p, i16 %sext2
  %0 = load <2 x i8>, ptr %gep2, align 1
  %load21 = extractelement <2 x i8> %0, i32 0
  %load3 = extractelement <2 x i8> %0, i32 1
  ret i8 %load3
}
