target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %p) #0 {
entry:
  %call = call preserve_mostcc i64 @f2(i64 0, ptr align 8 %p)
  ret void
}

define internal preserve_mostcc i64 @f2(i64 %x, ptr byval([11 x i32]) align 8 %p) #0 {
entry:
  %call = call preserve_mostcc i64 @optimizer_202.helper2(i64 0, ptr align 8 %p)
  ret i64 0
}

declare preserve_mostcc i64 @optimizer_202.helper2(i64, ptr byval([11 x i32]) align 8) #1

define void @tgt(ptr nonnull readonly align 8 captures(none) %p) #2 {
entry:
  %0 = load i32, ptr %p, align 8
  %p.b4 = getelementptr i8, ptr %p, i64 4
  %1 = load i32, ptr %p.b4, align 8
  %p.b8 = getelementptr i8, ptr %p, i64 8
  %2 = load i32, ptr %p.b8, align 8
  %p.b12 = getelementptr i8, ptr %p, i64 12
  %3 = load i32, ptr %p.b12, align 8
  %p.b16 = getelementptr i8, ptr %p, i64 16
  %4 = load i32, ptr %p.b16, align 8
  %p.b20 = getelementptr i8, ptr %p, i64 20
  %5 = load i32, ptr %p.b20, align 8
  %p.b24 = getelementptr i8, ptr %p, i64 24
  %6 = load i32, ptr %p.b24, align 8
  %p.b28 = getelementptr i8, ptr %p, i64 28
  %7 = load i32, ptr %p.b28, align 8
  %p.b32 = getelementptr i8, ptr %p, i64 32
  %8 = load i32, ptr %p.b32, align 8
  %p.b36 = getelementptr i8, ptr %p, i64 36
  %9 = load i32, ptr %p.b36, align 8
  %p.b40 = getelementptr i8, ptr %p, i64 40
  %10 = load i32, ptr %p.b40, align 8
  %call = call preserve_mostcc i64 @f2(i32 %0, i32 %1, i32 %2, i32 %3, i32 %4, i32 %5, i32 %6, i32 %7, i32 %8, i32 %9, i32 %10) #3
  ret void
}

attributes #0 = { "target-features"="+bmi,+lzcnt" }
attributes #1 = { "target-features"="+bmi,+lzcnt" nounwind noinline }
attributes #2 = { nounwind "target-features"="+bmi,+lzcnt" }
attributes #3 = { nounwind }
