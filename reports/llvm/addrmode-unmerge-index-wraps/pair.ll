target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define ptr @src(ptr %p, i1 %c) {
entry:
  %base = freeze ptr %p
  %low = getelementptr i8, ptr %base, i8 -100
  %to = select i1 %c, ptr blockaddress(@src, %one), ptr blockaddress(@src, %two)
  indirectbr ptr %to, [label %one, label %two]

one:
  ret ptr %low

two:
  %high = getelementptr i8, ptr %base, i8 100
  ret ptr %high
}

define ptr @tgt(ptr %p, i1 %c) {
entry:
  %base = freeze ptr %p
  %low = getelementptr i8, ptr %base, i8 -100
  %to = select i1 %c, ptr blockaddress(@tgt, %one), ptr blockaddress(@tgt, %two)
  indirectbr ptr %to, [label %one, label %two]

one:
  ret ptr %low

two:
  %high = getelementptr i8, ptr %low, i8 -56
  ret ptr %high
}
