; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output < %s
; component: scev
; kind: wrong
; bad: 14 15 16
; good: 13 17 18 19 20 21 22
; finding: llvm-wrong: bound of a finite loop is taken to have room for one more
; witness: x=-1 -> %above wraps to 0 and is no poison; LLVM says (1 + %bound)<nuw>
; cause: In a loop that must end, x <= bound becomes x < bound + 1 with a no-wrap flag, although the bound may change or the loop not run.
; report: none found
; found: fuzzing
; confirmed: lli returns for x=-1, where 1 + %bound wraps

target triple = "x86_64-unknown-linux-gnu"

define i8 @f(i8 %x) mustprogress {
entry:
  br label %loop
loop:
  %bound = phi i8 [ %x, %entry ], [ %bound.n, %loop ]
  %i = phi i8 [ 1, %entry ], [ %i.n, %loop ]
  %above = add i8 %bound, 1
  %bound.n = lshr i8 %bound, 4
  %i.n = add i8 %i, 1
  %more = icmp ule i8 %i, %bound
  br i1 %more, label %loop, label %done
done:
  ret i8 %i
}
