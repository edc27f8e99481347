define void @src(ptr %p) {
entry:
  %call = call <8 x i32> @llvm.matrix.transpose(<8 x i32> zeroinitializer, i32 2, i32 4)
  %trunc = trunc <8 x i32> %call to <8 x i4>
  store <8 x i4> %trunc, ptr %p, align 1
  ret void
}

declare <8 x i32> @llvm.matrix.transpose(<8 x i32>, i32, i32)

define void @tgt(ptr %p) {
entry:
  store <4 x i4> zeroinitializer, ptr %p, align 1
  %vec.gep = getelementptr i4, ptr %p, i64 4
  store <4 x i4> zeroinitializer, ptr %vec.gep, align 1
  ret void
}
