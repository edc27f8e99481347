target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @src(i64 %x, ptr dereferenceable(2048) align 8 %p) {
entry:
  %and = and i64 %x, 15
  %add = add i64 %and, 1
  br label %loop

loop:
  %phi = phi i64 [ 0, %entry ], [ %add2, %bb ]
  %gep = getelementptr i64, ptr %p, i64 %phi
  %load = load i64, ptr %gep, align 8
  %cmp = icmp sgt i64 %load, 0
  br i1 %cmp, label %bb, label %exit

bb:
  %add2 = add i64 %phi, 1
  %cmp2 = icmp ne i64 %add2, %add
  br i1 %cmp2, label %loop, label %exit

exit:
  ret void
}

define void @tgt(i64 %x, ptr align 8 dereferenceable(2048) %p) {
entry:
  %and = and i64 %x, 15
  %add = add i64 %and, 1
  %min.iters.check = icmp ult i64 %add, 2
  br i1 %min.iters.check, label %scalar.ph, label %vector.ph

vector.ph:
  %n.mod.vf = urem i64 %add, 2
  %n.vec = sub i64 %add, %n.mod.vf
  br label %vector.body

vector.body:
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %0 = getelementptr i64, ptr %p, i64 %index
  %wide.load = load <2 x i64>, ptr %0, align 8
  %1 = icmp sle <2 x i64> %wide.load, zeroinitializer
  %index.next = add nuw i64 %index, 2
  %2 = freeze <2 x i1> %1
  %3 = call i1 @llvm.vector.reduce.or.v2i1(<2 x i1> %2)
  %4 = icmp eq i64 %index.next, %n.vec
  %5 = or i1 %3, %4
  br i1 %5, label %middle.split, label %vector.body, !llvm.loop !0

middle.split:
  br i1 %3, label %vector.early.exit, label %middle.block

middle.block:
  %cmp.n = icmp eq i64 %add, %n.vec
  br i1 %cmp.n, label %exit, label %scalar.ph

vector.early.exit:
  br label %exit

scalar.ph:
  %bc.resume.val = phi i64 [ %n.vec, %middle.block ], [ 0, %entry ]
  br label %loop

loop:
  %phi = phi i64 [ %bc.resume.val, %scalar.ph ], [ %add2, %bb ]
  %gep = getelementptr i64, ptr %p, i64 %phi
  %load = load i64, ptr %gep, align 8
  %cmp = icmp sgt i64 %load, 0
  br i1 %cmp, label %bb, label %exit

bb:
  %add2 = add i64 %phi, 1
  %cmp2 = icmp ne i64 %add2, %add
  br i1 %cmp2, label %loop, label %exit, !llvm.loop !1

exit:
  ret void
}

declare i1 @llvm.vector.reduce.or.v2i1(<2 x i1>) #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = distinct !{!0, !2, !3}
!1 = distinct !{!1, !3, !2}
!2 = !{!"llvm.loop.isvectorized", i32 1}
!3 = !{!"llvm.loop.unroll.runtime.disable"}
