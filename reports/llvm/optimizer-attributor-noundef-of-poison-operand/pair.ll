target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i8 @src(i1 %c) {
entry:
  %select = select i1 %c, i8 1, i8 0
  ret i8 %select
}

define noundef i8 @tgt(i1 %c) #0 {
entry:
  %select = select i1 %c, i8 1, i8 0
  ret i8 %select
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
