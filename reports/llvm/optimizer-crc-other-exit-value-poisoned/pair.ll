target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@.crctable = private constant [256 x i8] zeroinitializer

define i1 @src() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ 0, %entry ], [ %select, %loop ]
  %and = and i8 %phi2, 1
  %cmp = icmp ne i8 %and, 0
  %lshr = lshr i8 %phi2, 1
  %xor = xor i8 %lshr, 0
  %select = select i1 %cmp, i8 %xor, i8 %lshr
  %add = add i8 %phi, 1
  %cmp2 = icmp uge i8 %add, 8
  br i1 %cmp2, label %exit, label %loop

exit:
  %phi3 = phi i8 [ %select, %loop ]
  ret i1 %cmp
}

define i1 @tgt() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %crc = phi i8 [ 0, %entry ], [ %tbl.ld, %loop ]
  %indexer.ext = zext i8 %crc to i64
  %tbl.ptradd = getelementptr inbounds i8, ptr @.crctable, i64 %indexer.ext
  %tbl.ld = load i8, ptr %tbl.ptradd, align 1
  %and = and i8 poison, 1
  %cmp = icmp ne i8 %and, 0
  %add = add i8 %phi, 1
  %exit.cond = icmp eq i8 %phi, 0
  br i1 %exit.cond, label %exit, label %loop

exit:
  %cmp.lcssa = phi i1 [ %cmp, %loop ]
  %phi3 = phi i8 [ %tbl.ld, %loop ]
  ret i1 %cmp.lcssa
}
