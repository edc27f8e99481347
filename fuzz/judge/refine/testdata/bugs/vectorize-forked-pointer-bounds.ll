; command: opt -passes=loop-vectorize -force-vector-width=4 -force-vector-interleave=1
; why: The overlap check takes its lower bound from an offset that is never chosen, and that address wraps below zero.
; report: llvm/llvm-project#223668
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
define void @f(ptr %in, ptr %out, i1 %local, i64 %n) {
entry:
  %go = icmp sgt i64 %n, 0
  br i1 %go, label %loop, label %done
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %odd = trunc i64 %i to i1
  %near = or i1 %local, %odd
  %off = select i1 %near, i64 2, i64 -1125899906842624
  %k = add i64 %i, %off
  %p = getelementptr i8, ptr %in, i64 %k
  %x = load i8, ptr %p
  %q = getelementptr i8, ptr %in, i64 %i
  %y = load i8, ptr %q
  %s = add i8 %x, %y
  %o = getelementptr inbounds i8, ptr %out, i64 %i
  store i8 %s, ptr %o
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
