target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i64 @src(i64 %x, i64 %x2) #0 {
entry:
  %udiv = udiv i64 %x, %x2
  ret i64 %udiv
}

define i64 @tgt(i64 %x, i64 %x2) #0 {
entry:
  %0 = or i64 %x, %x2
  %1 = and i64 %0, -4294967296
  %2 = icmp eq i64 %1, 0
  br i1 %2, label %3, label %8

3:
  %4 = trunc i64 %x2 to i32
  %5 = trunc i64 %x to i32
  %6 = udiv i32 %5, %4
  %7 = zext i32 %6 to i64
  br label %10

8:
  %9 = udiv i64 %x, %x2
  br label %10

10:
  %11 = phi i64 [ %7, %3 ], [ %9, %8 ]
  ret i64 %11
}

attributes #0 = { "target-features"="+idivq-to-divl" }
