target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb ]
  call void @unknown.effect()
  %cmp = icmp slt i8 %phi, %x
  br i1 %cmp, label %bb, label %exit

bb:
  %add = add i8 %phi, 1
  %cmp2 = icmp slt i8 %add, 1
  br i1 %cmp2, label %loop, label %exit2

exit:
  ret void

exit2:
  ret void
}

declare void @unknown.effect()

define void @tgt(i8 %x) {
entry:
  %0 = add i8 %x, -127
  %smax = call i8 @llvm.smax.i8(i8 %0, i8 0)
  %1 = sub i8 %x, %smax
  %smin = call i8 @llvm.smin.i8(i8 %x, i8 0)
  %smax1 = call i8 @llvm.smax.i8(i8 %smin, i8 -1)
  %2 = add nsw i8 %smax1, 1
  %3 = mul i8 %1, %2
  %smin2 = call i8 @llvm.smin.i8(i8 %3, i8 1)
  %exit.mainloop.at = call i8 @llvm.smax.i8(i8 %smin2, i8 0)
  %4 = icmp slt i8 0, %exit.mainloop.at
  br i1 %4, label %loop.preheader, label %main.pseudo.exit

loop.preheader:
  br label %loop

loop:
  %phi = phi i8 [ %add, %bb ], [ 0, %loop.preheader ]
  call void @unknown.effect()
  %cmp = icmp slt i8 %phi, %x
  br i1 true, label %bb, label %exit.loopexit4

bb:
  %add = add nsw i8 %phi, 1
  %cmp2 = icmp slt i8 %add, 1
  %5 = icmp slt i8 %add, %exit.mainloop.at
  br i1 %5, label %loop, label %main.exit.selector

main.exit.selector:
  %add.lcssa = phi i8 [ %add, %bb ]
  %6 = icmp slt i8 %add.lcssa, 1
  br i1 %6, label %main.pseudo.exit, label %exit2

main.pseudo.exit:
  %phi.copy = phi i8 [ 0, %entry ], [ %add.lcssa, %main.exit.selector ]
  %indvar.end = phi i8 [ 0, %entry ], [ %add.lcssa, %main.exit.selector ]
  br label %postloop

exit.loopexit:
  br label %exit

exit.loopexit4:
  br label %exit

exit:
  ret void

exit2.loopexit:
  br label %exit2

exit2:
  ret void

postloop:
  br label %loop.postloop

loop.postloop:
  %phi.postloop = phi i8 [ %phi.copy, %postloop ], [ %add.postloop, %bb.postloop ]
  call void @unknown.effect()
  %cmp.postloop = icmp slt i8 %phi.postloop, %x
  br i1 %cmp.postloop, label %bb.postloop, label %exit.loopexit

bb.postloop:
  %add.postloop = add i8 %phi.postloop, 1
  %cmp2.postloop = icmp slt i8 %add.postloop, 1
  br i1 %cmp2.postloop, label %loop.postloop, label %exit2.loopexit, !llvm.loop !0, !loop_constrainer.loop.clone !1
}

declare i8 @llvm.smax.i8(i8, i8) #0

declare i8 @llvm.smin.i8(i8, i8) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!0 = distinct !{!0, !2, !3, !4, !5}
!1 = !{}
!2 = !{!"llvm.loop.unroll.disable"}
!3 = !{!"llvm.loop.vectorize.enable", i1 false}
!4 = !{!"llvm.loop.licm_versioning.disable"}
!5 = !{!"llvm.loop.distribute.enable", i1 false}
