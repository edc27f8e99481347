target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @src(i8 %x, ptr %p) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add2, %loop ]
  %and = and i8 %phi, 3
  %zext = zext i8 %and to i16
  %gep = getelementptr i32, ptr %p, i16 %zext
  %load = load i32, ptr %gep, align 4
  %add = add i8 %phi, 1
  %zext2 = zext i8 %add to i16
  %gep2 = getelementptr i32, ptr %p, i16 %zext2
  %load2 = load i32, ptr %gep2, align 4
  %add2 = add i8 %phi, 1
  %cmp = icmp ne i8 %add2, %x
  br i1 %cmp, label %loop, label %exit

exit:
  ret i32 %load
}

define i32 @tgt(i8 %x, ptr %p) {
entry:
  %0 = add i8 %x, -1
  %1 = zext i8 %0 to i32
  %2 = add nuw nsw i32 %1, 1
  %min.iters.check = icmp ult i32 %2, 8
  br i1 %min.iters.check, label %scalar.ph, label %vector.scevcheck

vector.scevcheck:
  %3 = icmp ult i8 %x, 1
  br i1 %3, label %scalar.ph, label %vector.ph

vector.ph:
  %n.mod.vf = urem i32 %2, 8
  %n.vec = sub i32 %2, %n.mod.vf
  %4 = trunc i32 %n.vec to i8
  br label %vector.body

vector.body:
  %index = phi i32 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %offset.idx = trunc i32 %index to i8
  %5 = and i8 %offset.idx, 3
  %6 = zext i8 %5 to i16
  %7 = getelementptr i32, ptr %p, i16 %6
  %8 = getelementptr i32, ptr %7, i64 4
  %wide.load = load <4 x i32>, ptr %8, align 4
  %index.next = add nuw i32 %index, 8
  %9 = icmp eq i32 %index.next, %n.vec
  br i1 %9, label %middle.block, label %vector.body, !llvm.loop !0

middle.block:
  %10 = extractelement <4 x i32> %wide.load, i32 3
  %cmp.n = icmp eq i32 %2, %n.vec
  br i1 %cmp.n, label %exit, label %scalar.ph

scalar.ph:
  %bc.resume.val = phi i8 [ %4, %middle.block ], [ 0, %entry ], [ 0, %vector.scevcheck ]
  br label %loop

loop:
  %phi = phi i8 [ %bc.resume.val, %scalar.ph ], [ %add2, %loop ]
  %and = and i8 %phi, 3
  %zext = zext i8 %and to i16
  %gep = getelementptr i32, ptr %p, i16 %zext
  %load = load i32, ptr %gep, align 4
  %add = add i8 %phi, 1
  %zext2 = zext i8 %add to i16
  %gep2 = getelementptr i32, ptr %p, i16 %zext2
  %load2 = load i32, ptr %gep2, align 4
  %add2 = add i8 %phi, 1
  %cmp = icmp ne i8 %add2, %x
  br i1 %cmp, label %loop, label %exit, !llvm.loop !1

exit:
  %load.lcssa = phi i32 [ %load, %loop ], [ %10, %middle.block ]
  ret i32 %load.lcssa
}

!0 = distinct !{!0, !2, !3}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.isvectorized", i32 1}
!3 = !{!"llvm.loop.unroll.runtime.disable"}
