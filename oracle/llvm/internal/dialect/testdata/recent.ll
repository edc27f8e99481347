; What arrived, or went, between LLVM 13 and 22.
@g = thread_local global [4 x i32] zeroinitializer, code_model "small"
@lanes = global <2 x i8> splat (i8 3)

declare range(i8 0, 4) i8 @pure(ptr captures(none) writable dead_on_unwind, ptr captures(address)) memory(argmem: readwrite, errnomem: write)
declare nofpclass(nan) float @reader() memory(argmem: read, inaccessiblemem: read) uwtable(sync)

define i64 @flags(i32 %x, ptr %p, double %d) {
  %or = or disjoint i32 %x, 1
  %zext = zext nneg i32 %or to i64
  %trunc = trunc nuw nsw i64 %zext to i8
  %cmp = icmp samesign ult i8 %trunc, 3
  %fp = uitofp nneg i8 %trunc to float
  %narrow = fptrunc nnan double %d to float
  %a = getelementptr inbounds nuw i8, ptr %p, i64 %zext
  %b = getelementptr nusw i8, ptr %a, i64 1
  %address = ptrtoaddr ptr %b to i64
  %bounded = load i8, ptr getelementptr inbounds nuw (i8, ptr @lanes, i64 1), !range !{i8 0, i8 2}
  %old = add i64 %address, mul (i64 ptrtoint (ptr @lanes to i64), i64 zext (i1 icmp eq (ptr @pure, ptr @reader) to i64))
  ret i64 %old
}

define void @intrinsics(ptr %p, <2 x ptr> %ps, <2 x i1> %m, ...) {
  %slot = alloca [3 x i32]
  call void @llvm.lifetime.start.p0(ptr %slot)
  call void @llvm.va_start.p0(ptr %slot)
  %top = call ptr @llvm.stacksave.p0()
  %mine = call ptr @llvm.threadlocal.address.p0(ptr @g)
  %v = call <2 x i16> @llvm.masked.load.v2i16.p0(ptr align 2 %mine, <2 x i1> %m, <2 x i16> splat (i16 7))
  call void @llvm.masked.scatter.v2i16.v2p0(<2 x i16> %v, <2 x ptr> %ps, <2 x i1> %m)
  %step = call <vscale x 2 x i32> @llvm.stepvector.nxv2i32()
  %sum = add <vscale x 2 x i32> %step, splat (i32 1)
  %part = call <2 x i32> @llvm.vector.extract.v2i32.nxv2i32(<vscale x 2 x i32> %sum, i64 0)
  ret void
}

define i8 @threeway(i8 %x) {
  %r = call i8 @llvm.scmp.i8.i8(i8 %x, i8 1)
  ret i8 %r
}
