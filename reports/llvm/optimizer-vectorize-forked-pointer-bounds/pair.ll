target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"

define void @src(ptr %p, ptr %p2, i1 %c, i64 %x) {
entry:
  br label %loop

loop:
  %phi = phi i64 [ 0, %entry ], [ %add2, %loop ]
  %select = select i1 %c, i64 1, i64 -1125899906842624
  %add = add i64 %phi, %select
  %gep = getelementptr i8, ptr %p, i64 %add
  %load = load i8, ptr %gep
  %gep2 = getelementptr i8, ptr %p2, i64 0
  store i8 %load, ptr %gep2
  %add2 = add i64 %phi, 1
  %cmp = icmp ne i64 %add2, %x
  br i1 %cmp, label %loop, label %exit

exit:
  ret void
}

define void @tgt(ptr %p, ptr %p2, i1 %c, i64 %x) {
entry:
  %min.iters.check = icmp ult i64 %x, 4
  br i1 %min.iters.check, label %scalar.ph, label %vector.memcheck

vector.memcheck:
  %scevgep = getelementptr i8, ptr %p2, i64 1
  %scevgep1 = getelementptr i8, ptr %p, i64 -1125899906842624
  %0 = add i64 %x, 1
  %scevgep2 = getelementptr i8, ptr %p, i64 %0
  %scevgep1.fr = freeze ptr %scevgep1
  %scevgep2.fr = freeze ptr %scevgep2
  %bound0 = icmp ult ptr %p2, %scevgep2.fr
  %bound1 = icmp ult ptr %scevgep1.fr, %scevgep
  %found.conflict = and i1 %bound0, %bound1
  br i1 %found.conflict, label %scalar.ph, label %vector.ph

vector.ph:
  %n.mod.vf = urem i64 %x, 4
  %n.vec = sub i64 %x, %n.mod.vf
  %1 = select i1 %c, i64 1, i64 -1125899906842624
  %broadcast.splatinsert = insertelement <4 x i64> poison, i64 %1, i64 0
  %broadcast.splat = shufflevector <4 x i64> %broadcast.splatinsert, <4 x i64> poison, <4 x i32> zeroinitializer
  br label %vector.body

vector.body:
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.ind = phi <4 x i64> [ <i64 0, i64 1, i64 2, i64 3>, %vector.ph ], [ %vec.ind.next, %vector.body ]
  %2 = add <4 x i64> %vec.ind, %broadcast.splat
  %3 = extractelement <4 x i64> %2, i32 3
  %4 = getelementptr i8, ptr %p, i64 %3
  %5 = load i8, ptr %4, align 1, !alias.scope !0
  store i8 %5, ptr %p2, align 1, !alias.scope !1, !noalias !0
  %index.next = add nuw i64 %index, 4
  %vec.ind.next = add <4 x i64> %vec.ind, splat (i64 4)
  %6 = icmp eq i64 %index.next, %n.vec
  br i1 %6, label %middle.block, label %vector.body, !llvm.loop !2

middle.block:
  %cmp.n = icmp eq i64 %x, %n.vec
  br i1 %cmp.n, label %exit, label %scalar.ph

scalar.ph:
  %bc.resume.val = phi i64 [ %n.vec, %middle.block ], [ 0, %entry ], [ 0, %vector.memcheck ]
  br label %loop

loop:
  %phi = phi i64 [ %bc.resume.val, %scalar.ph ], [ %add2, %loop ]
  %select = select i1 %c, i64 1, i64 -1125899906842624
  %add = add i64 %phi, %select
  %gep = getelementptr i8, ptr %p, i64 %add
  %load = load i8, ptr %gep, align 1
  %gep2 = getelementptr i8, ptr %p2, i64 0
  store i8 %load, ptr %gep2, align 1
  %add2 = add i64 %phi, 1
  %cmp = icmp ne i64 %add2, %x
  br i1 %cmp, label %loop, label %exit, !llvm.loop !3

exit:
  ret void
}

!0 = !{!4}
!1 = !{!5}
!2 = distinct !{!2, !6, !7}
!3 = distinct !{!3, !6}
!4 = distinct !{!4, !8}
!5 = distinct !{!5, !8}
!6 = !{!"llvm.loop.isvectorized", i32 1}
!7 = !{!"llvm.loop.unroll.runtime.disable"}
!8 = distinct !{!8, !"LVerDomain"}
