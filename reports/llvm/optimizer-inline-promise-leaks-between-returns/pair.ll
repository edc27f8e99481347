target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i64 @src(ptr %p, i64 %x) {
entry:
  %call = call range(i64 -1, 88) i64 @f2(i64 0, i64 0, i64 %x, ptr %p)
  ret i64 %call
}

define i64 @f2(i64 %x, i64 %x2, i64 %x3, ptr %p) {
entry:
  %load = load i64, ptr %p, align 8
  %cmp = icmp sgt i64 %load, 0
  br i1 %cmp, label %exit, label %exit2

exit:
  %call = call range(i64 -9, 13) i64 @llvm.umin.i64(i64 %x3, i64 10)
  ret i64 %call

exit2:
  %call2 = call i64 @unknown.value.i64(i64 0)
  ret i64 %call2
}

declare i64 @llvm.umin.i64(i64, i64)

declare i64 @unknown.value.i64(i64) #0

define i64 @tgt(ptr %p, i64 %x) {
entry:
  %load.i = load i64, ptr %p, align 8
  %cmp.i = icmp sgt i64 %load.i, 0
  br i1 %cmp.i, label %exit.i, label %exit2.i

exit.i:
  %call.i = call range(i64 -1, 13) i64 @llvm.umin.i64(i64 %x, i64 10)
  br label %f2.exit

exit2.i:
  %call2.i = call range(i64 -1, 13) i64 @unknown.value.i64(i64 0)
  br label %f2.exit

f2.exit:
  %call1 = phi i64 [ %call.i, %exit.i ], [ %call2.i, %exit2.i ]
  ret i64 %call1
}

attributes #0 = { nounwind willreturn }
