target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@g = global i64 0, align 16

define i64 @src() {
entry:
  %call = call i64 @f2(i64 0)
  ret i64 %call
}

define i64 @f2(i64 %x) {
entry:
  %load = load i64, ptr @g, align 8
  %cmp = icmp sle i64 %load, 0
  br i1 %cmp, label %exit2, label %exit

exit:
  ret i64 %load

exit2:
  %call = call range(i64 -8, 42) i64 @llvm.smax.i64(i64 %load, i64 0)
  ret i64 %call
}

declare i64 @llvm.smax.i64(i64, i64)

define range(i64 0, 42) i64 @tgt() local_unnamed_addr #0 {
entry:
  %load.i = load i64, ptr @g, align 16
  %call.i = tail call range(i64 0, 42) i64 @llvm.smax.i64(i64 %load.i, i64 0)
  ret i64 %call.i
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(read, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) }
