target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @src(<3 x i8> %x) {
entry:
  %shuffle = shufflevector <3 x i8> %x, <3 x i8> poison, <3 x i32> <i32 1, i32 2, i32 poison>
  %add = add <3 x i8> %x, %shuffle
  %shuffle2 = shufflevector <3 x i8> %add, <3 x i8> poison, <3 x i32> <i32 1, i32 poison, i32 poison>
  %add2 = add <3 x i8> %add, %shuffle2
  %extract = extractelement <3 x i8> %add2, i64 0
  ret i8 %extract
}

define i8 @tgt(<3 x i8> %x) {
entry:
  %extract = call i8 @llvm.vector.reduce.add.v3i8(<3 x i8> %x)
  ret i8 %extract
}

declare i8 @llvm.vector.reduce.add.v3i8(<3 x i8>) #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
