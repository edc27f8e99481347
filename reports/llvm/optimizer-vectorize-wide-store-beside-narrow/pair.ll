define void @src(ptr %p) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %add = add i8 %phi, 1
  %gep = getelementptr i16, ptr %p, i8 %phi
  %load = load i8, ptr %gep, align 2
  store i32 0, ptr %gep, align 1
  store i8 %load, ptr %gep
  %cmp = icmp eq i8 %add, 31
  br i1 %cmp, label %exit, label %loop

exit:
  ret void
}

define void @tgt(ptr %p) {
entry:
  br label %vector.ph

vector.ph:
  br label %vector.body

vector.body:
  %index = phi i32 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %offset.idx = trunc i32 %index to i8
  %0 = add i8 %offset.idx, 0
  %1 = add i8 %offset.idx, 1
  %2 = add i8 %offset.idx, 2
  %3 = add i8 %offset.idx, 3
  %4 = getelementptr i16, ptr %p, i8 %0
  %5 = getelementptr i16, ptr %p, i8 %1
  %6 = getelementptr i16, ptr %p, i8 %2
  %7 = getelementptr i16, ptr %p, i8 %3
  %8 = load i8, ptr %4, align 2
  %9 = load i8, ptr %5, align 2
  %10 = load i8, ptr %6, align 2
  %11 = load i8, ptr %7, align 2
  store i32 0, ptr %4, align 1
  store i32 0, ptr %5, align 1
  store i32 0, ptr %6, align 1
  store i32 0, ptr %7, align 1
  store i8 %8, ptr %4, align 1
  store i8 %9, ptr %5, align 1
  store i8 %10, ptr %6, align 1
  store i8 %11, ptr %7, align 1
  %index.next = add nuw i32 %index, 4
  %12 = icmp eq i32 %index.next, 28
  br i1 %12, label %middle.block, label %vector.body, !llvm.loop !0

middle.block:
  br label %scalar.ph

scalar.ph:
  br label %loop

loop:
  %phi = phi i8 [ 28, %scalar.ph ], [ %add, %loop ]
  %add = add i8 %phi, 1
  %gep = getelementptr i16, ptr %p, i8 %phi
  %load = load i8, ptr %gep, align 2
  store i32 0, ptr %gep, align 1
  store i8 %load, ptr %gep, align 1
  %cmp = icmp eq i8 %add, 31
  br i1 %cmp, label %exit, label %loop, !llvm.loop !1

exit:
  ret void
}

!0 = distinct !{!0, !2, !3}
!1 = distinct !{!1, !3, !2}
!2 = !{!"llvm.loop.isvectorized", i32 1}
!3 = !{!"llvm.loop.unroll.runtime.disable"}
