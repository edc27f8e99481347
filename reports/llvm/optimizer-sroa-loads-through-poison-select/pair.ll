target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(i1 %c, i1 %c2) {
entry:
  %alloca = alloca i16
  %alloca2 = alloca i16
  %alloca3 = alloca i16
  store volatile i8 0, ptr %alloca
  %select = select i1 %c, ptr %alloca3, ptr %alloca
  %select2 = select i1 %c2, ptr %alloca2, ptr %select
  %load = load i8, ptr %select2
  ret void
}

define void @tgt(i1 %c, i1 %c2) {
entry:
  %alloca.sroa.0 = alloca i8, align 2
  %alloca3.sroa.0 = alloca i8, align 2
  store volatile i8 0, ptr %alloca.sroa.0, align 2
  %select = select i1 %c, ptr %alloca3.sroa.0, ptr %alloca.sroa.0
  %load.sroa.speculate.load.false = load i8, ptr %select, align 1
  %load.sroa.speculated = select i1 %c2, i8 undef, i8 %load.sroa.speculate.load.false
  ret void
}
