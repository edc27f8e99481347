target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@g = dso_local global [512 x i8] zeroinitializer

define void @src(i8 %i, i1 %c) {
entry:
  %k = add i8 %i, 100
  %a = getelementptr i8, ptr @g, i8 %k
  br i1 %c, label %use, label %no

use:
  call void @report(ptr %a)
  ret void

no:
  ret void
}

declare void @report(ptr) #0

define void @tgt(i8 %i, i1 %c) {
entry:
  br i1 %c, label %use, label %no

use:
  %sunkaddr = sext i8 %i to i64
  %sunkaddr1 = getelementptr i8, ptr @g, i64 %sunkaddr
  %sunkaddr2 = getelementptr i8, ptr %sunkaddr1, i64 100
  call void @report(ptr %sunkaddr2)
  ret void

no:
  ret void
}

attributes #0 = { cold }
