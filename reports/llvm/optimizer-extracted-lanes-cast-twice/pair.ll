target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @src(<4 x i8> %x, ptr %p) {
entry:
  %shuffle = shufflevector <4 x i8> %x, <4 x i8> zeroinitializer, <2 x i32> <i32 1, i32 2>
  %bitcast = bitcast <2 x i8> %shuffle to i16
  %bitcast2 = bitcast <2 x i8> %shuffle to half
  store half %bitcast2, ptr %p
  ret i16 %bitcast
}

define i16 @tgt(<4 x i8> %x, ptr %p) {
entry:
  %shuffle.extract = shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> <i32 1, i32 2, i32 poison, i32 poison>
  %shuffle.bc = bitcast <4 x i8> %shuffle.extract to <2 x half>
  %shuffle.extract1 = extractelement <2 x half> %shuffle.bc, i64 0
  %shuffle.extract2 = shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> <i32 2, i32 poison, i32 poison, i32 poison>
  %shuffle.bc3 = bitcast <4 x i8> %shuffle.extract2 to <2 x i16>
  %shuffle.extract4 = extractelement <2 x i16> %shuffle.bc3, i64 0
  store half %shuffle.extract1, ptr %p, align 2
  ret i16 %shuffle.extract4
}
