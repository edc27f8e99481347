target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i16 @src(i64 %x, ptr %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi i64 [ 0, %entry ], [ %add, %loop ]
  %xor = xor i64 %phi, -1
  %gep = getelementptr i16, ptr %p, i64 %xor
  %load = load i16, ptr %gep, align 16
  %add = add i64 %phi, 1
  %cmp = icmp uge i64 %add, %x
  br i1 %cmp, label %exit, label %loop

exit:
  ret i16 %load
}

define i16 @tgt(i64 %x, ptr %p) #1 {
entry:
  %umax = call i64 @llvm.umax.i64(i64 %x, i64 1)
  br label %vector.ph

vector.ph:
  %0 = call i64 @llvm.vscale.i64()
  %1 = shl nuw i64 %0, 3
  %2 = call i64 @llvm.vscale.i64()
  %3 = shl nuw i64 %2, 3
  %4 = sub i64 %umax, %3
  %5 = icmp ugt i64 %umax, %3
  %6 = select i1 %5, i64 %4, i64 0
  %active.lane.mask.entry = call <vscale x 8 x i1> @llvm.get.active.lane.mask.nxv8i1.i64(i64 0, i64 %umax)
  br label %vector.body

vector.body:
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %active.lane.mask = phi <vscale x 8 x i1> [ %active.lane.mask.entry, %vector.ph ], [ %active.lane.mask.next, %vector.body ]
  %7 = xor i64 %index, -1
  %8 = getelementptr i16, ptr %p, i64 %7
  %9 = mul i64 0, %1
  %10 = sub i64 %1, 1
  %11 = mul i64 -1, %10
  %12 = getelementptr i16, ptr %8, i64 %9
  %13 = getelementptr i16, ptr %12, i64 %11
  %reverse = call <vscale x 8 x i1> @llvm.vector.reverse.nxv8i1(<vscale x 8 x i1> %active.lane.mask)
  %wide.masked.load = call <vscale x 8 x i16> @llvm.masked.load.nxv8i16.p0(ptr align 16 %13, <vscale x 8 x i1> %reverse, <vscale x 8 x i16> poison)
  %reverse1 = call <vscale x 8 x i16> @llvm.vector.reverse.nxv8i16(<vscale x 8 x i16> %wide.masked.load)
  %index.next = add i64 %index, %1
  %active.lane.mask.next = call <vscale x 8 x i1> @llvm.get.active.lane.mask.nxv8i1.i64(i64 %index, i64 %6)
  %14 = extractelement <vscale x 8 x i1> %active.lane.mask.next, i32 0
  %15 = xor i1 %14, true
  br i1 %15, label %middle.block, label %vector.body, !llvm.loop !0

middle.block:
  %16 = xor <vscale x 8 x i1> %active.lane.mask, splat (i1 true)
  %first.inactive.lane = call i64 @llvm.experimental.cttz.elts.i64.nxv8i1(<vscale x 8 x i1> %16, i1 false)
  %last.active.lane = sub i64 %first.inactive.lane, 1
  %17 = call i64 @llvm.vscale.i64()
  %18 = mul nuw i64 %17, 8
  %19 = mul i64 %18, 0
  %20 = extractelement <vscale x 8 x i16> %reverse1, i64 %last.active.lane
  br label %exit

exit:
  ret i16 %20
}

declare i64 @llvm.umax.i64(i64, i64) #2

declare i64 @llvm.vscale.i64() #3

declare <vscale x 8 x i1> @llvm.get.active.lane.mask.nxv8i1.i64(i64, i64) #3

declare <vscale x 8 x i1> @llvm.vector.reverse.nxv8i1(<vscale x 8 x i1>) #3

declare <vscale x 8 x i16> @llvm.masked.load.nxv8i16.p0(ptr captures(none), <vscale x 8 x i1>, <vscale x 8 x i16>) #4

declare <vscale x 8 x i16> @llvm.vector.reverse.nxv8i16(<vscale x 8 x i16>) #3

declare i64 @llvm.experimental.cttz.elts.i64.nxv8i1(<vscale x 8 x i1>, i1 immarg) #3

attributes #0 = { "target-cpu"="neoverse-v2" optsize }
attributes #1 = { optsize "target-cpu"="neoverse-v2" }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }

!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.isvectorized", i32 1}
!2 = !{!"llvm.loop.unroll.runtime.disable"}
