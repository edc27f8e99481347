target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i64 @src(i64 %x, i64 %x2) {
entry:
  %add = add i64 %x2, 1
  br label %loop

loop:
  %phi = phi i64 [ %add2, %loop ], [ 1, %entry ]
  %phi2 = phi i64 [ 0, %entry ], [ %add3, %loop ]
  %add2 = add i64 %phi, %x
  %add3 = add i64 %phi2, 1
  %cmp = icmp ne i64 %add3, %add
  br i1 %cmp, label %loop, label %exit

exit:
  ret i64 %phi
}

define i64 @tgt(i64 %x, i64 %x2) local_unnamed_addr #0 {
entry:
  %0 = mul i64 %x2, %x
  %1 = add i64 %0, 1
  ret i64 %1
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
