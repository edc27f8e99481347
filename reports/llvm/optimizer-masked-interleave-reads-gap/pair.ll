target datalayout = "e-m:e-p:32:32-f64:32:64-f80:32-n8:16:32-S128"
target triple = "i386-unknown-linux-gnu"

define void @src(ptr %p, ptr %p2) #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb2 ]
  %cmp = icmp ugt i8 1, %phi
  br i1 %cmp, label %bb, label %bb2

bb:
  %shl = shl i8 %phi, 1
  %gep = getelementptr i8, ptr %p, i8 %shl
  %load = load i8, ptr %gep, align 1
  store i8 %load, ptr %p2, align 1
  br label %bb2

bb2:
  %add = add i8 %phi, 1
  %cmp2 = icmp eq i8 %add, 16
  br i1 %cmp2, label %exit, label %loop

exit:
  ret void
}

define void @tgt(ptr %p, ptr %p2) #0 {
entry:
  %scevgep = getelementptr i8, ptr %p2, i32 1
  %scevgep1 = getelementptr i8, ptr %p, i32 31
  %bound0 = icmp ult ptr %p2, %scevgep1
  %bound1 = icmp ult ptr %p, %scevgep
  %found.conflict = and i1 %bound0, %bound1
  br i1 %found.conflict, label %scalar.ph, label %vector.body

vector.body:
  %index = phi i32 [ %index.next, %pred.store.continue15 ], [ 0, %entry ]
  %vec.ind = phi <8 x i8> [ %vec.ind.next, %pred.store.continue15 ], [ <i8 0, i8 1, i8 2, i8 3, i8 4, i8 5, i8 6, i8 7>, %entry ]
  %offset.idx = trunc i32 %index to i8
  %0 = icmp eq <8 x i8> %vec.ind, zeroinitializer
  %1 = shl i8 %offset.idx, 1
  %2 = sext i8 %1 to i32
  %3 = getelementptr i8, ptr %p, i32 %2
  %interleaved.mask = shufflevector <8 x i1> %0, <8 x i1> poison, <16 x i32> <i32 0, i32 0, i32 1, i32 1, i32 2, i32 2, i32 3, i32 3, i32 4, i32 4, i32 5, i32 5, i32 6, i32 6, i32 7, i32 7>
  %wide.masked.vec = call <16 x i8> @llvm.masked.load.v16i8.p0(ptr align 1 %3, <16 x i1> %interleaved.mask, <16 x i8> poison), !alias.scope !0
  %4 = extractelement <8 x i1> %0, i64 0
  br i1 %4, label %pred.store.if, label %pred.store.continue

pred.store.if:
  %5 = extractelement <16 x i8> %wide.masked.vec, i64 0
  store i8 %5, ptr %p2, align 1, !alias.scope !1, !noalias !0
  br label %pred.store.continue

pred.store.continue:
  %6 = extractelement <8 x i1> %0, i64 1
  br i1 %6, label %pred.store.if2, label %pred.store.continue3

pred.store.if2:
  %7 = extractelement <16 x i8> %wide.masked.vec, i64 2
  store i8 %7, ptr %p2, align 1, !alias.scope !1, !noalias !0
  br label %pred.store.continue3

pred.store.continue3:
  %8 = extractelement <8 x i1> %0, i64 2
  br i1 %8, label %pred.store.if4, label %pred.store.continue5

pred.store.if4:
  %9 = extractelement <16 x i8> %wide.masked.vec, i64 4
  store i8 %9, ptr %p2, align 1, !alias.scope !1, !noalias !0
  br label %pred.store.continue5

pred.store.continue5:
  %10 = extractelement <8 x i1> %0, i64 3
  br i1 %10, label %pred.store.if6, label %pred.store.continue7

pred.store.if6:
  %11 = extractelement <16 x i8> %wide.masked.vec, i64 6
  store i8 %11, ptr %p2, align 1, !alias.scope !1, !noalias !0
  br label %pred.store.continue7

pred.store.continue7:
  %12 = extractelement <8 x i1> %0, i64 4
  br i1 %12, label %pred.store.if8, label %pred.store.continue9

pred.store.if8:
  %13 = extractelement <16 x i8> %wide.masked.vec, i64 8
  store i8 %13, ptr %p2, align 1, !alias.scope !1, !noalias !0
  br label %pred.store.continue9

pred.store.continue9:
  %14 = extractelement <8 x i1> %0, i64 5
  br i1 %14, label %pred.store.if10, label %pred.store.continue11

pred.store.if10:
  %15 = extractelement <16 x i8> %wide.masked.vec, i64 10
  store i8 %15, ptr %p2, align 1, !alias.scope !1, !noalias !0
  br label %pred.store.continue11

pred.store.continue11:
  %16 = extractelement <8 x i1> %0, i64 6
  br i1 %16, label %pred.store.if12, label %pred.store.continue13

pred.store.if12:
  %17 = extractelement <16 x i8> %wide.masked.vec, i64 12
  store i8 %17, ptr %p2, align 1, !alias.scope !1, !noalias !0
  br label %pred.store.continue13

pred.store.continue13:
  %18 = extractelement <8 x i1> %0, i64 7
  br i1 %18, label %pred.store.if14, label %pred.store.continue15

pred.store.if14:
  %19 = extractelement <16 x i8> %wide.masked.vec, i64 14
  store i8 %19, ptr %p2, align 1, !alias.scope !1, !noalias !0
  br label %pred.store.continue15

pred.store.continue15:
  %index.next = add nuw i32 %index, 8
  %vec.ind.next = add <8 x i8> %vec.ind, splat (i8 8)
  %20 = icmp eq i32 %index, 0
  br i1 %20, label %scalar.ph, label %vector.body, !llvm.loop !2

scalar.ph:
  %bc.resume.val = phi i8 [ 0, %entry ], [ 8, %pred.store.continue15 ]
  br label %loop

loop:
  %phi = phi i8 [ %bc.resume.val, %scalar.ph ], [ %add, %bb2 ]
  %cmp = icmp eq i8 %phi, 0
  br i1 %cmp, label %bb, label %bb2

bb:
  %load = load i8, ptr %p, align 1
  store i8 %load, ptr %p2, align 1
  br label %bb2

bb2:
  %add = add i8 %phi, 1
  %cmp2 = icmp eq i8 %add, 16
  br i1 %cmp2, label %exit, label %loop, !llvm.loop !3

exit:
  ret void
}

declare <16 x i8> @llvm.masked.load.v16i8.p0(ptr captures(none), <16 x i1>, <16 x i8>) #1

attributes #0 = { "target-cpu"="skx" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }

!0 = !{!4}
!1 = !{!5}
!2 = distinct !{!2, !6, !7}
!3 = distinct !{!3, !6}
!4 = distinct !{!4, !8}
!5 = distinct !{!5, !8}
!6 = !{!"llvm.loop.isvectorized", i32 1}
!7 = !{!"llvm.loop.unroll.runtime.disable"}
!8 = distinct !{!8, !"LVerDomain"}
