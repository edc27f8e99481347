target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr dereferenceable(8) %p) {
entry:
  call void @llvm.memcpy.p0.p0.i16(ptr align 4 %p, ptr align 1 %p, i16 0, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i16(ptr, ptr, i16, i1)

define void @tgt(ptr nofree noundef nonnull align 4 captures(none) dereferenceable(8) %p) #0 {
entry:
  call void @llvm.memcpy.p0.p0.i16(ptr noundef nonnull writeonly align 4 captures(none) dereferenceable(8) %p, ptr noundef nonnull readonly align 4 captures(none) dereferenceable(8) %p, i16 noundef 0, i1 noundef false) #1
  ret void
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) }
attributes #1 = { nofree willreturn }
