target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define void @src(ptr %p, ptr %out) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %loop ]
  %o = add <4 x i32> %iv, splat (i32 9)
  %a = getelementptr i32, ptr %p, <4 x i32> %o
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  store <4 x i32> %g, ptr %out, align 4
  %iv.next = add <4 x i32> %iv, splat (i32 4)
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %loop

exit:
  %beside = getelementptr i8, ptr %out, i32 16
  store <4 x i32> %iv.next, ptr %beside, align 4
  ret void
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, <4 x i1>, <4 x i32>)

define void @tgt(ptr %p, ptr %out) #0 {
entry:
  %PushedOutAdd = add <4 x i32> <i32 0, i32 1, i32 2, i32 3>, splat (i32 9)
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %iv = phi <4 x i32> [ %PushedOutAdd, %entry ], [ %LoopIncrement, %loop ]
  %0 = call <4 x i32> @llvm.arm.mve.vldr.gather.offset.v4i32.p0.v4i32(ptr %p, <4 x i32> %iv, i32 32, i32 2, i32 1)
  store <4 x i32> %0, ptr %out, align 4
  %LoopIncrement = add <4 x i32> %iv, splat (i32 4)
  %iv.next = add <4 x i32> %iv, splat (i32 4)
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %loop

exit:
  %beside = getelementptr i8, ptr %out, i32 16
  store <4 x i32> %iv.next, ptr %beside, align 4
  ret void
}

declare <4 x i32> @llvm.arm.mve.vldr.gather.offset.v4i32.p0.v4i32(ptr, <4 x i32>, i32, i32, i32) #1

attributes #0 = { "target-features"="+mve" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(read) }
