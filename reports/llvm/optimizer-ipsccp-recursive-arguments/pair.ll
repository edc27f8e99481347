target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src() {
entry:
  %call = call i16 @f2(i16 1, i16 1)
  ret void
}

define internal i16 @f2(i16 %x, i16 %x2) {
entry:
  %cmp = icmp ne i16 %x, 0
  br i1 %cmp, label %exit, label %exit2

exit:
  %call = call i16 @f2(i16 %x2, i16 0)
  ret i16 %call

exit2:
  ret i16 0
}

define void @tgt() {
entry:
  %call = call i16 @f2(i16 1, i16 1)
  ret void
}
