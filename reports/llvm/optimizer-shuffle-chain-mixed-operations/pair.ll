target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @src(<4 x i8> %x) {
entry:
  %shuffle = shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> <i32 2, i32 3, i32 poison, i32 poison>
  %call = call <4 x i8> @llvm.umin.v4i8(<4 x i8> %x, <4 x i8> %shuffle)
  %shuffle2 = shufflevector <4 x i8> %call, <4 x i8> poison, <4 x i32> <i32 1, i32 poison, i32 poison, i32 poison>
  %mul = mul <4 x i8> %call, %shuffle2
  %extract = extractelement <4 x i8> %mul, i64 0
  ret i8 %extract
}

declare <4 x i8> @llvm.umin.v4i8(<4 x i8>, <4 x i8>)

define i8 @tgt(<4 x i8> %x) {
entry:
  %extract = call i8 @llvm.vector.reduce.umin.v4i8(<4 x i8> %x)
  ret i8 %extract
}

declare i8 @llvm.vector.reduce.umin.v4i8(<4 x i8>) #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
