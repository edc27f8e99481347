define void @src(i32 %x) {
entry:
  %alloca = alloca i32, align 4
  store i32 0, ptr %alloca, align 2
  call void @_Z15globalIncrementPKi(ptr %alloca)
  call void @src(i32 0)
  call void @llvm.lifetime.end.p0(ptr %alloca)
  ret void
}

declare void @_Z15globalIncrementPKi(ptr captures(none) readonly) #0

declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

define void @tgt(i32 %x) {
entry:
  %alloca = alloca i32, align 4
  br label %tailrecurse

tailrecurse:
  %x.tr = phi i32 [ %x, %entry ], [ 0, %tailrecurse ]
  store i32 0, ptr %alloca, align 2
  call void @_Z15globalIncrementPKi(ptr %alloca)
  call void @llvm.lifetime.end.p0(ptr %alloca)
  br label %tailrecurse
}

attributes #0 = { nofree noinline norecurse nounwind uwtable }
attributes #1 = { nounwind willreturn memory(argmem: readwrite) }
