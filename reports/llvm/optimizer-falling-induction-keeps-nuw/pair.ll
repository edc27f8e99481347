target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i1 @src(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ %x, %entry ], [ %sub, %loop ]
  %sub = sub nuw i8 %phi, 1
  %cmp = icmp ne i8 %sub, 0
  br i1 %cmp, label %loop, label %exit

exit:
  ret i1 %cmp
}

define i1 @tgt(i8 %x) {
iter.check:
  %0 = add i8 %x, -1
  %1 = zext i8 %0 to i32
  %2 = add nuw nsw i32 %1, 1
  %min.iters.check = icmp ult i32 %2, 4
  br i1 %min.iters.check, label %vec.epilog.scalar.ph, label %vector.main.loop.iter.check

vector.main.loop.iter.check:
  %min.iters.check1 = icmp ult i32 %2, 32
  br i1 %min.iters.check1, label %vec.epilog.ph, label %vector.ph

vector.ph:
  %n.mod.vf = urem i32 %2, 32
  %n.vec = sub i32 %2, %n.mod.vf
  %.cast = trunc i32 %n.vec to i8
  %3 = sub i8 %x, %.cast
  %broadcast.splatinsert = insertelement <16 x i8> poison, i8 %x, i64 0
  %broadcast.splat = shufflevector <16 x i8> %broadcast.splatinsert, <16 x i8> poison, <16 x i32> zeroinitializer
  %induction = add nuw <16 x i8> %broadcast.splat, <i8 0, i8 -1, i8 -2, i8 -3, i8 -4, i8 -5, i8 -6, i8 -7, i8 -8, i8 -9, i8 -10, i8 -11, i8 -12, i8 -13, i8 -14, i8 -15>
  br label %vector.body

vector.body:
  %index = phi i32 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.ind = phi <16 x i8> [ %induction, %vector.ph ], [ %vec.ind.next, %vector.body ]
  %step.add = add <16 x i8> %vec.ind, splat (i8 -16)
  %4 = sub nuw <16 x i8> %step.add, splat (i8 1)
  %5 = icmp ne <16 x i8> %4, zeroinitializer
  %index.next = add nuw i32 %index, 32
  %vec.ind.next = add nuw <16 x i8> %step.add, splat (i8 -16)
  %6 = icmp eq i32 %index.next, %n.vec
  br i1 %6, label %middle.block, label %vector.body, !llvm.loop !0

middle.block:
  %7 = extractelement <16 x i1> %5, i32 15
  %cmp.n = icmp eq i32 %2, %n.vec
  br i1 %cmp.n, label %exit, label %vec.epilog.iter.check

vec.epilog.iter.check:
  %.cast14 = trunc i32 %n.vec to i8
  %ind.end = sub i8 %x, %.cast14
  %min.epilog.iters.check = icmp ult i32 %n.mod.vf, 4
  br i1 %min.epilog.iters.check, label %vec.epilog.scalar.ph, label %vec.epilog.ph, !prof !1

vec.epilog.ph:
  %vec.epilog.resume.val = phi i32 [ %n.vec, %vec.epilog.iter.check ], [ 0, %vector.main.loop.iter.check ]
  %bc.resume.val = phi i8 [ %3, %vec.epilog.iter.check ], [ %x, %vector.main.loop.iter.check ]
  %n.mod.vf2 = urem i32 %2, 4
  %n.vec3 = sub i32 %2, %n.mod.vf2
  %.cast4 = trunc i32 %n.vec3 to i8
  %8 = sub i8 %x, %.cast4
  %broadcast.splatinsert5 = insertelement <4 x i8> poison, i8 %bc.resume.val, i64 0
  %broadcast.splat6 = shufflevector <4 x i8> %broadcast.splatinsert5, <4 x i8> poison, <4 x i32> zeroinitializer
  %induction7 = add nuw <4 x i8> %broadcast.splat6, <i8 0, i8 -1, i8 -2, i8 -3>
  br label %vec.epilog.vector.body

vec.epilog.vector.body:
  %index8 = phi i32 [ %vec.epilog.resume.val, %vec.epilog.ph ], [ %index.next10, %vec.epilog.vector.body ]
  %vec.ind9 = phi <4 x i8> [ %induction7, %vec.epilog.ph ], [ %vec.ind.next11, %vec.epilog.vector.body ]
  %9 = sub nuw <4 x i8> %vec.ind9, splat (i8 1)
  %10 = icmp ne <4 x i8> %9, zeroinitializer
  %index.next10 = add nuw i32 %index8, 4
  %vec.ind.next11 = add nuw <4 x i8> %vec.ind9, splat (i8 -4)
  %11 = icmp eq i32 %index.next10, %n.vec3
  br i1 %11, label %vec.epilog.middle.block, label %vec.epilog.vector.body, !llvm.loop !2

vec.epilog.middle.block:
  %12 = extractelement <4 x i1> %10, i32 3
  %cmp.n12 = icmp eq i32 %2, %n.vec3
  br i1 %cmp.n12, label %exit, label %vec.epilog.scalar.ph

vec.epilog.scalar.ph:
  %bc.resume.val13 = phi i8 [ %8, %vec.epilog.middle.block ], [ %ind.end, %vec.epilog.iter.check ], [ %x, %iter.check ]
  br label %loop

loop:
  %phi = phi i8 [ %bc.resume.val13, %vec.epilog.scalar.ph ], [ %sub, %loop ]
  %sub = sub nuw i8 %phi, 1
  %cmp = icmp ne i8 %sub, 0
  br i1 %cmp, label %loop, label %exit, !llvm.loop !3

exit:
  %cmp.lcssa = phi i1 [ %cmp, %loop ], [ %7, %middle.block ], [ %12, %vec.epilog.middle.block ]
  ret i1 %cmp.lcssa
}

!0 = distinct !{!0, !4, !5}
!1 = !{!"branch_weights", i32 4, i32 28}
!2 = distinct !{!2, !4, !5}
!3 = distinct !{!3, !5, !4}
!4 = !{!"llvm.loop.isvectorized", i32 1}
!5 = !{!"llvm.loop.unroll.runtime.disable"}
