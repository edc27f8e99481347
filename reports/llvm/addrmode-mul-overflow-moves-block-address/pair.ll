target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i1 @src(i128 %x, i128 %y, i1 %c) {
entry:
  %to = select i1 %c, ptr blockaddress(@src, %multiply), ptr blockaddress(@src, %skip)
  indirectbr ptr %to, [label %multiply, label %skip]

multiply:
  %both = call { i128, i1 } @llvm.umul.with.overflow.i128(i128 %x, i128 %y)
  %overflow = extractvalue { i128, i1 } %both, 1
  ret i1 %overflow

skip:
  ret i1 false
}

declare { i128, i1 } @llvm.umul.with.overflow.i128(i128, i128)

define i1 @tgt(i128 %x, i128 %y, i1 %c) {
entry:
  %to = select i1 %c, ptr blockaddress(@tgt, %overflow.res), ptr blockaddress(@tgt, %skip)
  indirectbr ptr %to, [label %multiply, label %skip]

multiply:
  %lo.lhs = trunc i128 %x to i64
  %lhs.lsr = lshr i128 %x, 64
  %hi.lhs = trunc i128 %lhs.lsr to i64
  %lo.rhs = trunc i128 %y to i64
  %rhs.lsr = lshr i128 %y, 64
  %hi.rhs = trunc i128 %rhs.lsr to i64
  %0 = icmp ne i64 %hi.lhs, 0
  %1 = icmp ne i64 %hi.rhs, 0
  %or.lhs.rhs = or i1 %0, %1
  br i1 %or.lhs.rhs, label %overflow, label %overflow.no

overflow.no:
  %lo.lhs.ext = zext i64 %lo.lhs to i128
  %lo.rhs.ext = zext i64 %lo.rhs to i128
  %mul.overflow.no = mul i128 %lo.lhs.ext, %lo.rhs.ext
  br label %overflow.res

overflow:
  %both = call { i128, i1 } @llvm.umul.with.overflow.i128(i128 %x, i128 %y)
  %mul.overflow = extractvalue { i128, i1 } %both, 0
  %overflow.flag = extractvalue { i128, i1 } %both, 1
  br label %overflow.res

overflow.res:
  %2 = phi i128 [ %mul.overflow.no, %overflow.no ], [ %mul.overflow, %overflow ]
  %3 = phi i1 [ false, %overflow.no ], [ %overflow.flag, %overflow ]
  ret i1 %3

skip:
  ret i1 false
}
