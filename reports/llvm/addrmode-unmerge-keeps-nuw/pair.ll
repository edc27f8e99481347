target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define ptr @src(ptr %p, i1 %c) {
entry:
  %base = freeze ptr %p
  %high = getelementptr i8, ptr %base, i64 20
  %to = select i1 %c, ptr blockaddress(@src, %one), ptr blockaddress(@src, %two)
  indirectbr ptr %to, [label %one, label %two]

one:
  ret ptr %high

two:
  %low = getelementptr nuw i8, ptr %base, i64 4
  ret ptr %low
}

define ptr @tgt(ptr %p, i1 %c) {
entry:
  %base = freeze ptr %p
  %high = getelementptr i8, ptr %base, i64 20
  %to = select i1 %c, ptr blockaddress(@tgt, %one), ptr blockaddress(@tgt, %two)
  indirectbr ptr %to, [label %one, label %two]

one:
  ret ptr %high

two:
  %low = getelementptr nuw i8, ptr %high, i64 -16
  ret ptr %low
}
