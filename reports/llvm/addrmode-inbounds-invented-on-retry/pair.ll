target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %p, i64 %i, i64 %j, i1 %c) {
entry:
  %row = getelementptr i16, ptr %p, i64 %i
  %a = getelementptr i16, ptr %row, i64 %j
  br i1 %c, label %use, label %no

use:
  call void @report(ptr %a)
  ret void

no:
  ret void
}

declare void @report(ptr) #0

define void @tgt(ptr %p, i64 %i, i64 %j, i1 %c) {
entry:
  %row = getelementptr i16, ptr %p, i64 %i
  br i1 %c, label %use, label %no

use:
  %sunkaddr = mul i64 %j, 2
  %sunkaddr1 = getelementptr inbounds i8, ptr %row, i64 %sunkaddr
  call void @report(ptr %sunkaddr1)
  ret void

no:
  ret void
}

attributes #0 = { cold }
