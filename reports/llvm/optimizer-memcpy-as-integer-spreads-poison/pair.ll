target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @src(i8 %x, ptr %p, ptr %p2) {
entry:
  call void @llvm.memset.p0.i64(ptr align 2 %p2, i8 %x, i64 2, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %p, ptr align 1 %p2, i64 4, i1 false)
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define void @tgt(i8 %x, ptr writeonly captures(none) initializes((0, 4)) %p, ptr captures(none) initializes((0, 2)) %p2) local_unnamed_addr #0 {
entry:
  tail call void @llvm.memset.p0.i64(ptr noundef nonnull align 2 dereferenceable(2) %p2, i8 %x, i64 2, i1 false)
  %0 = load i32, ptr %p2, align 1
  store i32 %0, ptr %p, align 1
  ret void
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) }
