target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <2 x i8> @src(<2 x i1> %c, ptr %p) {
entry:
  %call = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, <2 x i1> %c, <2 x i8> zeroinitializer)
  ret <2 x i8> %call
}

declare <2 x i8> @llvm.masked.load.v2i8.p0(ptr, <2 x i1>, <2 x i8>)

define <2 x i8> @tgt(<2 x i1> %c, ptr %p) {
entry:
  %scalar_mask = bitcast <2 x i1> %c to i2
  %0 = and i2 %scalar_mask, 1
  %1 = icmp ne i2 %0, 0
  br i1 %1, label %cond.load, label %else

cond.load:
  %2 = getelementptr inbounds i8, ptr %p, i32 0
  %3 = load i8, ptr %2, align 1
  %4 = insertelement <2 x i8> zeroinitializer, i8 %3, i64 0
  br label %else

else:
  %res.phi.else = phi <2 x i8> [ %4, %cond.load ], [ zeroinitializer, %entry ]
  %5 = and i2 %scalar_mask, -2
  %6 = icmp ne i2 %5, 0
  br i1 %6, label %cond.load1, label %else2

cond.load1:
  %7 = getelementptr inbounds i8, ptr %p, i32 1
  %8 = load i8, ptr %7, align 1
  %9 = insertelement <2 x i8> %res.phi.else, i8 %8, i64 1
  br label %else2

else2:
  %res.phi.else3 = phi <2 x i8> [ %9, %cond.load1 ], [ %res.phi.else, %else ]
  ret <2 x i8> %res.phi.else3
}
