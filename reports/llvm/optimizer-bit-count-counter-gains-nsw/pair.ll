target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @src(i2 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ %add, %loop ], [ 0, %entry ]
  %phi2 = phi i2 [ %lshr, %loop ], [ %x, %entry ]
  %lshr = lshr i2 %phi2, 1
  %cmp = icmp eq i2 %lshr, 0
  %add = add i8 %phi, -1
  br i1 %cmp, label %exit, label %loop

exit:
  ret i8 %phi
}

define i8 @tgt(i2 %x) {
entry:
  %0 = lshr i2 %x, 1
  %1 = call i2 @llvm.ctlz.i2(i2 %0, i1 false)
  %2 = sub i2 -2, %1
  %3 = add i2 %2, 1
  %4 = zext i2 %2 to i8
  %5 = sub i8 0, %4
  br label %loop

loop:
  %tcphi = phi i2 [ %3, %entry ], [ %tcdec, %loop ]
  %phi = phi i8 [ %add, %loop ], [ 0, %entry ]
  %phi2 = phi i2 [ %lshr, %loop ], [ %x, %entry ]
  %lshr = lshr i2 %phi2, 1
  %tcdec = sub nsw i2 %tcphi, 1
  %cmp = icmp eq i2 %tcdec, 0
  %add = add i8 %phi, -1
  br i1 %cmp, label %exit, label %loop

exit:
  %phi.lcssa = phi i8 [ %5, %loop ]
  ret i8 %phi.lcssa
}

declare i2 @llvm.ctlz.i2(i2, i1 immarg) #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
