target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <2 x i48> @src(ptr %p) {
entry:
  %load = load <2 x i48>, ptr %p, align 8
  ret <2 x i48> %load
}

define <2 x i48> @tgt(ptr %p) {
entry:
  %load.i0 = load i48, ptr %p, align 8
  %p.i1 = getelementptr i48, ptr %p, i32 1
  %load.i1 = load i48, ptr %p.i1, align 2
  %load.upto0 = insertelement <2 x i48> poison, i48 %load.i0, i64 0
  %load = insertelement <2 x i48> %load.upto0, i48 %load.i1, i64 1
  ret <2 x i48> %load
}
