target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @src(i1 %c) {
entry:
  %sub = sub nsw i64 0, 4611686018427387904
  %add = add nsw i64 %sub, -4611686018427387904
  %cmp = icmp sle i64 %add, 0
  br i1 %cmp, label %exit2, label %bb

bb:
  br i1 %c, label %exit2, label %exit

exit:
  ret void

exit2:
  ret void
}

define void @tgt(i1 %c) {
entry:
  %sub = sub nsw i64 0, 4611686018427387904
  %add = add nsw i64 %sub, -4611686018427387904
  br i1 false, label %exit2, label %bb

bb:
  br i1 %c, label %exit2, label %exit

exit:
  ret void

exit2:
  ret void
}
