; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output < %s
; component: scev
; kind: wrong
; bad: 13
; good: 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: flags of an addition in a loop are put on the start of its recurrence
; witness: x=-1, enter=false -> %wide is 0 (returns 0); LLVM says 1 + zext(x) = 256
; cause: An invariant is folded into the start of a recurrence with the flags of the addition, although the loop may not run.
; report: none found
; found: fuzzing
; confirmed: lli returns 0 for x=-1, enter=false

target triple = "x86_64-unknown-linux-gnu"

define i16 @f(i8 %x, i1 %enter) {
entry:
  br i1 %enter, label %loop, label %done
loop:
  %i = phi i8 [ 1, %entry ], [ %i.n, %loop ]
  %sum = add nuw i8 %x, %i
  %trap = udiv i8 1, %sum
  %i.n = add i8 %i, 1
  %more = icmp ne i8 %i, 3
  br i1 %more, label %loop, label %done
done:
  %plain = add i8 %x, 1
  %wide = zext i8 %plain to i16
  ret i16 %wide
}
