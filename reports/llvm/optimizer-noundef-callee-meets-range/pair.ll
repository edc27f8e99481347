target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i32 @src() {
entry:
  %call = call range(i32 -6, 19) i32 @f2(i32 0, i32 0)
  ret i32 %call
}

define i32 @f2(i32 %x, i32 %x2) {
entry:
  ret i32 -8
}

define noundef i32 @tgt() #0 {
entry:
  %call = call range(i32 -6, 19) i32 @f2(i32 0, i32 0)
  ret i32 %call
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
