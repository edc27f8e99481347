target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@g = global [512 x i8] zeroinitializer

define void @src(i8 %x) {
entry:
  %gep = getelementptr i16, ptr @g, i8 %x
  %gep2 = getelementptr i8, ptr @g, i8 %x
  call void @observe.p0(ptr %gep2)
  ret void
}

declare void @observe.p0(ptr) #0

define void @tgt(i8 %x) {
entry:
  %gep = getelementptr i16, ptr @g, i8 %x
  %0 = sub i8 0, %x
  %gep2 = getelementptr i8, ptr %gep, i8 %0
  call void @observe.p0(ptr %gep2)
  ret void
}

attributes #0 = { nounwind willreturn }
