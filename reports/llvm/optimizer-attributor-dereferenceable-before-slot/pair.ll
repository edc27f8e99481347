define void @src() {
entry:
  %alloca = alloca i32
  %gep = getelementptr i8, ptr %alloca, i64 -1
  call void @bar(ptr %gep)
  ret void
}

declare void @bar(ptr)

define void @tgt() {
entry:
  %alloca = alloca i32, align 4
  %gep = getelementptr i8, ptr %alloca, i64 -1
  call void @bar(ptr noundef dereferenceable_or_null(4) %gep)
  ret void
}
