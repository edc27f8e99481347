target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %p, i16 %x) #0 {
entry:
  %shl = shl i16 0, 0
  %mul = mul i16 1, %x
  store i16 %shl, ptr %p, align 2
  %gep = getelementptr i16, ptr %p, i64 1
  store i16 %mul, ptr %gep, align 2
  ret void
}

define void @tgt(ptr %p, i16 %x) #0 {
entry:
  %0 = insertelement <2 x i16> <i16 0, i16 poison>, i16 %x, i32 1
  %1 = shl <2 x i16> zeroinitializer, %0
  store <2 x i16> %1, ptr %p, align 2
  ret void
}

attributes #0 = { "target-cpu"="skylake-avx512" }
