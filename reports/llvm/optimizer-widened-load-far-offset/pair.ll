target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <1 x i8> @src(ptr dereferenceable(16) %p) {
entry:
  %gep = getelementptr inbounds i16, ptr %p, i64 4294967298
  %load = load i8, ptr %gep, align 2
  %insert = insertelement <1 x i8> poison, i8 %load, i64 0
  ret <1 x i8> %insert
}

define <1 x i8> @tgt(ptr dereferenceable(16) %p) {
entry:
  %0 = load <16 x i8>, ptr %p, align 2
  %insert = shufflevector <16 x i8> %0, <16 x i8> poison, <1 x i32> <i32 4>
  ret <1 x i8> %insert
}
