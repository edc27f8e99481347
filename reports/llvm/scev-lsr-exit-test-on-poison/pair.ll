target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define i8 @src() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 1, %entry ], [ %add, %bb ]
  %phi2 = phi i8 [ 0, %entry ], [ %sub, %bb ]
  %add = add i8 %phi, -6
  %cmp = icmp ne i8 1, %add
  br i1 %cmp, label %bb, label %exit

bb:
  %add2 = add i8 %phi2, 1
  %add3 = add nsw i8 %add2, 6
  %sub = sub i8 %add3, 1
  br label %loop

exit:
  ret i8 %phi2
}

define i8 @tgt() {
entry:
  br label %bb

bb:
  %phi21 = phi i8 [ 0, %entry ], [ %sub, %bb ]
  %add2 = add i8 %phi21, 1
  %add3 = add nsw i8 %add2, 6
  %sub = sub i8 %add3, 1
  %cmp = icmp ne i8 %sub, -6
  br i1 %cmp, label %bb, label %exit

exit:
  %phi2.lcssa = phi i8 [ %sub, %bb ]
  ret i8 %phi2.lcssa
}
