target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i8 @src() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ 0, %entry ], [ %sext, %loop ]
  %sub = sub nsw i8 0, %phi
  %cmp = icmp samesign sgt i8 %sub, 0
  %sext = sext i1 %cmp to i8
  %add = add i8 %phi, 1
  %cmp2 = icmp ne i8 %add, 0
  br i1 %cmp2, label %loop, label %exit

exit:
  ret i8 %phi2
}

define i8 @tgt() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ 0, %entry ], [ %sext, %loop ]
  %cmp = icmp samesign slt i8 %phi, 0
  %sext = sext i1 %cmp to i8
  %add = add i8 %phi, 1
  %cmp2 = icmp ne i8 %add, 0
  br i1 %cmp2, label %loop, label %exit

exit:
  %phi2.lcssa = phi i8 [ %phi2, %loop ]
  ret i8 %phi2.lcssa
}
