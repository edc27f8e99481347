target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %p) {
entry:
  call void @llvm.memset.p0.i64(ptr align 4 %p, i8 0, i64 2, i1 false)
  %gep = getelementptr i8, ptr %p, i64 1
  call void @llvm.memmove.p0.p0.i64(ptr align 4 %p, ptr align 1 %gep, i64 2, i1 false)
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)

define void @tgt(ptr %p) {
entry:
  call void @llvm.memset.p0.i64(ptr align 4 %p, i8 0, i64 2, i1 false)
  %gep = getelementptr i8, ptr %p, i64 1
  ret void
}
