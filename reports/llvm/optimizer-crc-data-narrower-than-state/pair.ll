target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@.crctable = private constant [256 x i16] zeroinitializer

define i16 @src() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i16 [ 0, %entry ], [ %select, %loop ]
  %phi3 = phi i8 [ 0, %entry ], [ %shl, %loop ]
  %shl = shl i8 %phi3, 1
  %zext = zext i8 %phi3 to i16
  %xor = xor i16 %phi2, %zext
  %cmp = icmp slt i16 %xor, 0
  %shl2 = shl i16 %phi2, 1
  %xor2 = xor i16 %shl2, 0
  %select = select i1 %cmp, i16 %xor2, i16 %shl2
  %add = add i8 %phi, 1
  %cmp2 = icmp uge i8 %add, 8
  br i1 %cmp2, label %exit, label %loop

exit:
  ret i16 %select
}

define i16 @tgt() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %crc = phi i16 [ 0, %entry ], [ %crc.next, %loop ]
  %iv.bits = shl i8 %phi, 3
  %data.indexer = shl i8 0, %iv.bits
  %crc.indexer.cast = trunc i16 %crc to i8
  %crc.data.indexer = xor i8 %data.indexer, %crc.indexer.cast
  %indexer.hi = lshr i8 %crc.data.indexer, 8
  %indexer.ext = zext i8 %indexer.hi to i64
  %tbl.ptradd = getelementptr inbounds i16, ptr @.crctable, i64 %indexer.ext
  %tbl.ld = load i16, ptr %tbl.ptradd, align 2
  %crc.be.shift = shl i16 %crc, 8
  %crc.next = xor i16 %crc.be.shift, %tbl.ld
  %add = add i8 %phi, 1
  %exit.cond = icmp eq i8 %phi, 0
  br i1 %exit.cond, label %exit, label %loop

exit:
  %select.lcssa = phi i16 [ %crc.next, %loop ]
  ret i16 %select.lcssa
}
