target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"

define void @src(i8 %x, ptr %p) {
entry:
  br label %loop

bb:
  %cmp = icmp slt i8 %add, %x
  br i1 %cmp, label %loop, label %exit

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb ]
  %add = add i8 %phi, 1
  br i1 false, label %loop2, label %bb

loop2:
  %phi2 = phi i8 [ %add2, %loop2 ], [ 1, %loop ]
  %add2 = add nuw i8 %phi2, 1
  %gep = getelementptr [100 x [100 x i32]], ptr %p, i64 0, i8 %add2, i8 %add
  %cmp2 = icmp eq i8 %phi2, 0
  br i1 %cmp2, label %bb, label %loop2

exit:
  ret void
}

define void @tgt(i8 %x, ptr %p) {
entry:
  br label %loop2.preheader

loop.preheader:
  br label %loop

bb.loopexit:
  br label %bb

bb:
  %cmp = icmp slt i8 %add, %x
  br i1 %cmp, label %loop, label %loop2.split

loop:
  %phi = phi i8 [ %add, %bb ], [ 0, %loop.preheader ]
  %add = add i8 %phi, 1
  br i1 false, label %loop2.split1, label %loop2.split

loop2.preheader:
  br label %loop2

loop2:
  %phi2 = phi i8 [ %0, %loop2.split ], [ 1, %loop2.preheader ]
  br label %loop.preheader

loop2.split1:
  %add2 = add nuw i8 %phi2, 1
  %gep = getelementptr [100 x [100 x i32]], ptr %p, i64 0, i8 %add2, i8 %add
  %cmp2 = icmp eq i8 %phi2, 0
  br label %bb.loopexit

loop2.split:
  %0 = add nuw i8 %phi2, 1
  %1 = icmp eq i8 %phi2, 0
  br i1 %1, label %exit, label %loop2

exit:
  ret void
}
