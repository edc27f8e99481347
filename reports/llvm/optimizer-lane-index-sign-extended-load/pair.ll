target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @src(ptr %p) {
entry:
  %load = load <3 x i8>, ptr %p, align 2
  %extract = extractelement <3 x i8> %load, i2 -2
  %insert = insertelement <3 x i8> zeroinitializer, i8 %extract, i5 0
  store <3 x i8> %insert, ptr %p, align 2
  ret void
}

define void @tgt(ptr %p) {
entry:
  %0 = getelementptr inbounds <3 x i8>, ptr %p, i32 0, i2 -2
  %extract = load i8, ptr %0, align 2
  %insert = insertelement <3 x i8> zeroinitializer, i8 %extract, i5 0
  store <3 x i8> %insert, ptr %p, align 2
  ret void
}
