target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define <4 x i32> @src(ptr %p) {
  %q = getelementptr i32, ptr %p, <4 x i32> <i32 1, i32 5, i32 2, i32 9>
  %a = getelementptr i32, <4 x ptr> %q, i8 -1
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  ret <4 x i32> %g
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, <4 x i1>, <4 x i32>)

define <4 x i32> @tgt(ptr %p) #0 {
  %1 = call <4 x i32> @llvm.arm.mve.vldr.gather.offset.v4i32.p0.v4i32(ptr %p, <4 x i32> <i32 1024, i32 1040, i32 1028, i32 1056>, i32 32, i32 0, i32 1)
  ret <4 x i32> %1
}

declare <4 x i32> @llvm.arm.mve.vldr.gather.offset.v4i32.p0.v4i32(ptr, <4 x i32>, i32, i32, i32) #1

attributes #0 = { "target-features"="+mve" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(read) }
