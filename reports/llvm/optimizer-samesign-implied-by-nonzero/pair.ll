target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @src(i8 %x, ptr %p) {
entry:
  %cmp = icmp ne i8 0, %x
  br i1 %cmp, label %bb, label %exit2

bb:
  %add = add nsw i8 1, %x
  %cmp2 = icmp samesign sge i8 %add, 1
  br i1 %cmp2, label %exit, label %exit2

exit:
  store i8 0, ptr %p, align 4
  ret void

exit2:
  ret void
}

define void @tgt(i8 %x, ptr %p) {
entry:
  %cmp = icmp ne i8 0, %x
  br i1 %cmp, label %bb, label %exit2

bb:
  br i1 true, label %exit, label %exit2

exit:
  store i8 0, ptr %p, align 4
  ret void

exit2:
  ret void
}
