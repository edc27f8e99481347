target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <2 x i24> @src(ptr %p, <2 x i1> %c) {
entry:
  %call = call <2 x i24> @llvm.masked.load.v2i24.p0(ptr %p, <2 x i1> %c, <2 x i24> zeroinitializer)
  ret <2 x i24> %call
}

declare <2 x i24> @llvm.masked.load.v2i24.p0(ptr, <2 x i1>, <2 x i24>)

define <2 x i24> @tgt(ptr %p, <2 x i1> %c) {
entry:
  %scalar_mask = bitcast <2 x i1> %c to i2
  %0 = and i2 %scalar_mask, 1
  %1 = icmp ne i2 %0, 0
  br i1 %1, label %cond.load, label %else

cond.load:
  %2 = getelementptr inbounds i24, ptr %p, i32 0
  %3 = load i24, ptr %2, align 1
  %4 = insertelement <2 x i24> zeroinitializer, i24 %3, i64 0
  br label %else

else:
  %res.phi.else = phi <2 x i24> [ %4, %cond.load ], [ zeroinitializer, %entry ]
  %5 = and i2 %scalar_mask, -2
  %6 = icmp ne i2 %5, 0
  br i1 %6, label %cond.load1, label %else2

cond.load1:
  %7 = getelementptr inbounds i24, ptr %p, i32 1
  %8 = load i24, ptr %7, align 1
  %9 = insertelement <2 x i24> %res.phi.else, i24 %8, i64 1
  br label %else2

else2:
  %res.phi.else3 = phi <2 x i24> [ %9, %cond.load1 ], [ %res.phi.else, %else ]
  ret <2 x i24> %res.phi.else3
}
