; command: opt -passes=loop-interchange -cache-line-size=64
; why: A select that records the outer counter is treated as a reduction whose order does not matter.
; report: llvm/llvm-project#202089
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
define i64 @f(ptr %m) {
entry:
  br label %col
col:
  %c = phi i64 [ 0, %entry ], [ %c1, %col.end ]
  %seen = phi i64 [ -1, %entry ], [ %after, %col.end ]
  br label %row
row:
  %r = phi i64 [ 0, %col ], [ %r1, %row ]
  %cur = phi i64 [ %seen, %col ], [ %upd, %row ]
  %cell = getelementptr inbounds [3 x i16], ptr %m, i64 %r, i64 %c
  %v = load i16, ptr %cell
  %neg = icmp slt i16 %v, 0
  %upd = select i1 %neg, i64 %c, i64 %cur
  %r1 = add nuw nsw i64 %r, 1
  %rend = icmp eq i64 %r1, 4
  br i1 %rend, label %col.end, label %row
col.end:
  %after = phi i64 [ %upd, %row ]
  %c1 = add nuw nsw i64 %c, 1
  %cend = icmp eq i64 %c1, 3
  br i1 %cend, label %done, label %col
done:
  %last = phi i64 [ %after, %col.end ]
  ret i64 %last
}
