target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <4 x i16> @src(i64 %x) {
entry:
  %bitcast = bitcast i64 %x to <4 x i16>
  %or = or disjoint <4 x i16> %bitcast, splat (i16 1)
  ret <4 x i16> %or
}

define <4 x i16> @tgt(i64 %x) {
entry:
  %or.inner = or disjoint i64 %x, 281479271743489
  %or = bitcast i64 %or.inner to <4 x i16>
  ret <4 x i16> %or
}
