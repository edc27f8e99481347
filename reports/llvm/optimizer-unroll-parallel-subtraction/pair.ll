target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @src(ptr %p, i8 %x) #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ 0, %entry ], [ %sub, %loop ]
  %and = and i8 0, 0
  %mul = mul i8 0, 0
  %cmp = icmp ule i8 0, 0
  %sub = sub i8 %phi2, %x
  %add = add i8 %phi, 1
  %cmp2 = icmp slt i8 %add, 32
  br i1 %cmp2, label %loop, label %exit

exit:
  store i8 %sub, ptr %p, align 4
  ret void
}

define void @tgt(ptr %p, i8 %x) #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add.3, %loop ]
  %phi2.1 = phi i8 [ 0, %entry ], [ %sub.1, %loop ]
  %phi2.2 = phi i8 [ 0, %entry ], [ %sub.2, %loop ]
  %phi2.3 = phi i8 [ 0, %entry ], [ %sub.3, %loop ]
  %phi2 = phi i8 [ 0, %entry ], [ %sub, %loop ]
  %sub = sub i8 %phi2, %x
  %sub.1 = sub i8 %phi2.1, %x
  %sub.2 = sub i8 %phi2.2, %x
  %sub.3 = sub i8 %phi2.3, %x
  %add.3 = add nuw nsw i8 %phi, 4
  %cmp2.3 = icmp samesign ult i8 %add.3, 32
  br i1 %cmp2.3, label %loop, label %exit

exit:
  %sub.lcssa = phi i8 [ %sub.3, %loop ]
  %bin.rdx = sub i8 %sub.1, %sub
  %bin.rdx1 = sub i8 %sub.2, %bin.rdx
  %bin.rdx2 = sub i8 %sub.3, %bin.rdx1
  store i8 %bin.rdx2, ptr %p, align 4
  ret void
}

attributes #0 = { "target-cpu"="apple-m1" }
