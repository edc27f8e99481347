target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @src(ptr %p, ptr %p2, i1 %c) {
entry:
  %load = load i8, ptr %p, align 1
  store i8 %load, ptr %p2, align 4
  br i1 %c, label %exit2, label %exit

exit:
  call void @llvm.memmove.p0.p0.i64(ptr align 4 %p, ptr align 1 %p, i64 4, i1 false)
  ret void

exit2:
  ret void
}

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)

define void @tgt(ptr nofree noundef nonnull captures(none) dereferenceable(1) %p, ptr nofree noundef nonnull writeonly align 4 captures(none) dereferenceable(1) %p2, i1 noundef %c) #0 {
entry:
  %load = load i8, ptr %p, align 4
  store i8 %load, ptr %p2, align 4
  br i1 %c, label %exit2, label %exit

exit:
  call void @llvm.memmove.p0.p0.i64(ptr noundef nonnull writeonly align 4 captures(none) dereferenceable(1) %p, ptr noundef nonnull readonly align 4 dereferenceable(1) %p, i64 noundef 4, i1 noundef false) #1
  ret void

exit2:
  ret void
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) }
attributes #1 = { nofree willreturn }
