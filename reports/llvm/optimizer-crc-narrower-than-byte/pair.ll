target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@.crctable = private constant [256 x i2] [i2 0, i2 -1, i2 1, i2 -2, i2 -2, i2 1, i2 -1, i2 0, i2 -1, i2 0, i2 -2, i2 1, i2 1, i2 -2, i2 0, i2 -1, i2 1, i2 -2, i2 0, i2 -1, i2 -1, i2 0, i2 -2, i2 1, i2 -2, i2 1, i2 -1, i2 0, i2 0, i2 -1, i2 1, i2 -2, i2 -2, i2 1, i2 -1, i2 0, i2 0, i2 -1, i2 1, i2 -2, i2 1, i2 -2, i2 0, i2 -1, i2 -1, i2 0, i2 -2, i2 1, i2 -1, i2 0, i2 -2, i2 1, i2 1, i2 -2, i2 0, i2 -1, i2 0, i2 -1, i2 1, i2 -2, i2 -2, i2 1, i2 -1, i2 0, i2 -1, i2 0, i2 -2, i2 1, i2 1, i2 -2, i2 0, i2 -1, i2 0, i2 -1, i2 1, i2 -2, i2 -2, i2 1, i2 -1, i2 0, i2 -2, i2 1, i2 -1, i2 0, i2 0, i2 -1, i2 1, i2 -2, i2 1, i2 -2, i2 0, i2 -1, i2 -1, i2 0, i2 -2, i2 1, i2 1, i2 -2, i2 0, i2 -1, i2 -1, i2 0, i2 -2, i2 1, i2 -2, i2 1, i2 -1, i2 0, i2 0, i2 -1, i2 1, i2 -2, i2 0, i2 -1, i2 1, i2 -2, i2 -2, i2 1, i2 -1, i2 0, i2 -1, i2 0, i2 -2, i2 1, i2 1, i2 -2, i2 0, i2 -1, i2 1, i2 -2, i2 0, i2 -1, i2 -1, i2 0, i2 -2, i2 1, i2 -2, i2 1, i2 -1, i2 0, i2 0, i2 -1, i2 1, i2 -2, i2 0, i2 -1, i2 1, i2 -2, i2 -2, i2 1, i2 -1, i2 0, i2 -1, i2 0, i2 -2, i2 1, i2 1, i2 -2, i2 0, i2 -1, i2 -1, i2 0, i2 -2, i2 1, i2 1, i2 -2, i2 0, i2 -1, i2 0, i2 -1, i2 1, i2 -2, i2 -2, i2 1, i2 -1, i2 0, i2 -2, i2 1, i2 -1, i2 0, i2 0, i2 -1, i2 1, i2 -2, i2 1, i2 -2, i2 0, i2 -1, i2 -1, i2 0, i2 -2, i2 1, i2 -2, i2 1, i2 -1, i2 0, i2 0, i2 -1, i2 1, i2 -2, i2 1, i2 -2, i2 0, i2 -1, i2 -1, i2 0, i2 -2, i2 1, i2 -1, i2 0, i2 -2, i2 1, i2 1, i2 -2, i2 0, i2 -1, i2 0, i2 -1, i2 1, i2 -2, i2 -2, i2 1, i2 -1, i2 0, i2 0, i2 -1, i2 1, i2 -2, i2 -2, i2 1, i2 -1, i2 0, i2 -1, i2 0, i2 -2, i2 1, i2 1, i2 -2, i2 0, i2 -1, i2 1, i2 -2, i2 0, i2 -1, i2 -1, i2 0, i2 -2, i2 1, i2 -2, i2 1, i2 -1, i2 0, i2 0, i2 -1, i2 1, i2 -2]

define i2 @src(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i2 [ 0, %entry ], [ %select, %loop ]
  %phi3 = phi i8 [ %x, %entry ], [ %shl, %loop ]
  %shl = shl i8 %phi3, 1
  %trunc = trunc i8 %phi3 to i2
  %xor = xor i2 %phi2, %trunc
  %cmp = icmp slt i2 %xor, 0
  %shl2 = shl i2 %phi2, 1
  %xor2 = xor i2 %shl2, -1
  %select = select i1 %cmp, i2 %xor2, i2 %shl2
  %add = add i8 %phi, 1
  %cmp2 = icmp ult i8 %add, 8
  br i1 %cmp2, label %loop, label %exit

exit:
  ret i2 %select
}

define i2 @tgt(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %crc = phi i2 [ 0, %entry ], [ %tbl.ld, %loop ]
  %iv.bits = shl i8 %phi, 3
  %data.indexer = shl i8 %x, %iv.bits
  %crc.indexer.cast = zext i2 %crc to i8
  %crc.data.indexer = xor i8 %data.indexer, %crc.indexer.cast
  %indexer.ext = zext i8 %crc.data.indexer to i64
  %tbl.ptradd = getelementptr inbounds i2, ptr @.crctable, i64 %indexer.ext
  %tbl.ld = load i2, ptr %tbl.ptradd, align 1
  %add = add i8 %phi, 1
  %exit.cond = icmp ne i8 %phi, 0
  br i1 %exit.cond, label %loop, label %exit

exit:
  %select.lcssa = phi i2 [ %tbl.ld, %loop ]
  ret i2 %select.lcssa
}
