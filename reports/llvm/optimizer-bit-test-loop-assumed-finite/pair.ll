target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @src() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %shl, %loop ]
  %shl = shl i8 %phi, 1
  %and = and i8 %phi, 1
  %cmp = icmp ne i8 %and, 0
  call void @unknown.effect()
  br i1 %cmp, label %exit, label %loop

exit:
  ret void
}

declare void @unknown.effect()

define void @tgt() {
entry:
  %.numleadingzeros = call i8 @llvm.ctlz.i8(i8 0, i1 true)
  %.numactivebits = sub nuw nsw i8 8, %.numleadingzeros
  %.leadingonepos = add nsw i8 %.numactivebits, -1
  %loop.backedgetakencount = sub nuw nsw i8 0, %.leadingonepos
  %loop.tripcount = add nuw nsw i8 %loop.backedgetakencount, 1
  %phi = shl i8 0, %loop.backedgetakencount
  %shl = shl i8 0, %loop.tripcount
  br label %loop

loop:
  %loop.iv = phi i8 [ 0, %entry ], [ %loop.iv.next, %loop ]
  %0 = phi i8 [ 0, %entry ], [ %1, %loop ]
  %1 = shl i8 %0, 1
  %and = and i8 %0, 1
  %cmp = icmp ne i8 %and, 0
  call void @unknown.effect()
  %loop.iv.next = add nuw nsw i8 %loop.iv, 1
  %loop.ivcheck = icmp eq i8 %loop.iv.next, %loop.tripcount
  br i1 %loop.ivcheck, label %exit, label %loop

exit:
  ret void
}

declare i8 @llvm.ctlz.i8(i8, i1 immarg) #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
