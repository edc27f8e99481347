target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define ptr @src(ptr %p) {
entry:
  %load = load i8, ptr %p
  %cmp = icmp eq i8 %load, 0
  br i1 %cmp, label %bb, label %exit

bb:
  %gep = getelementptr i8, ptr %p, i64 1
  %call = call ptr @src(ptr %gep)
  br label %exit

exit:
  %phi = phi ptr [ %p, %entry ], [ %call, %bb ]
  ret ptr %phi
}

define noundef ptr @tgt(ptr nofree noundef nonnull readonly dereferenceable(1) %p) #0 {
entry:
  %load = load i8, ptr %p, align 1
  %cmp = icmp eq i8 %load, 0
  br i1 %cmp, label %bb, label %exit

bb:
  %gep = getelementptr i8, ptr %p, i64 1
  %call = call ptr @tgt(ptr nofree noundef readonly %gep) #1
  br label %exit

exit:
  %phi = phi ptr [ %p, %entry ], [ %gep, %bb ]
  ret ptr %phi
}

attributes #0 = { nofree nosync nounwind memory(argmem: read) }
attributes #1 = { nofree nosync nounwind memory(read) }
