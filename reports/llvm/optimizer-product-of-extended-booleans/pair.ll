target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @src(<1 x i1> %c) {
entry:
  %sext = sext <1 x i1> %c to <1 x i8>
  %call = call i8 @llvm.vector.reduce.mul.v1i8(<1 x i8> %sext)
  ret i8 %call
}

declare i8 @llvm.vector.reduce.mul.v1i8(<1 x i8>)

define range(i8 0, 2) i8 @tgt(<1 x i1> %c) local_unnamed_addr #0 {
entry:
  %0 = extractelement <1 x i1> %c, i64 0
  %call = zext i1 %0 to i8
  ret i8 %call
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
