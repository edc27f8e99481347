target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v64:64:64-v128:128:128-a0:0:64-s0:64:64-f80:128:128-n8:16:32:64"
target triple = "x86_64-apple-darwin10.0.0"

define void @src(i8 %x) {
entry:
  %alloca = alloca i8, i42 0, align 1
  %gep = getelementptr i8, ptr %alloca, i8 %x
  %call = call i8 @llvm.objectsize.i8(ptr %gep, i1 false, i1 true, i1 true)
  ret void
}

declare i8 @llvm.objectsize.i8(ptr, i1, i1, i1)

define void @tgt(i8 %x) {
entry:
  %alloca = alloca i8, i42 0, align 1
  %x.c = sext i8 %x to i64
  %0 = add i64 0, %x.c
  %gep = getelementptr i8, ptr %alloca, i8 %x
  %1 = sub i64 0, %0
  %2 = icmp ult i64 0, %0
  %3 = trunc i64 %1 to i8
  %4 = select i1 %2, i8 0, i8 %3
  %5 = icmp ne i8 %4, -1
  call void @llvm.assume(i1 %5)
  ret void
}

declare void @llvm.assume(i1 noundef) #0

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
