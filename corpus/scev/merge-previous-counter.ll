; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output < %s
; component: scev
; kind: wrong
; bad: 13 14 15 16 17 18 19
; good: 20 21 22
; finding: llvm-wrong: guard on a counter is applied to its value from the previous iteration
; witness: seed=-2 -> with %old=-2 the inner backedge is taken 0 times (returns 0); LLVM says %old = 254
; cause: isImpliedViaMerge applies a guard on a recurrence to the copy of it that a header phi kept from the previous iteration.
; report: llvm/llvm-project#126012
; found: upstream
; confirmed: lli returns 0 for seed=-2

target triple = "x86_64-unknown-linux-gnu"

define i8 @f(i8 %seed) {
entry:
  br label %outer
outer:
  %k = phi i8 [ %seed, %entry ], [ %k1, %latch ]
  %old = phi i8 [ 5, %entry ], [ %k, %latch ]
  %first = phi i1 [ true, %entry ], [ false, %latch ]
  %pos = icmp sgt i8 %k, 0
  br i1 %pos, label %inner, label %latch
inner:
  %j = phi i8 [ 0, %outer ], [ %j1, %inner ]
  %j1 = add nsw i8 %j, 1
  %go = icmp slt i8 %j, %old
  br i1 %go, label %inner, label %latch
latch:
  %ran = phi i8 [ -1, %outer ], [ %j, %inner ]
  %k1 = add i8 %k, 10
  br i1 %first, label %outer, label %done
done:
  ret i8 %ran
}
