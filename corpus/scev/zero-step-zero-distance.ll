; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output < %s
; component: scev
; kind: wrong
; bad: 19
; good: 13 14 15 16 17 18 20 21 22
; finding: llvm-wrong: count assumes that a step of zero never ends the loop
; witness: x=0 -> backedge taken 0 times (returns 7); LLVM divides by the step, which is 0
; cause: A loop that must end is taken to have a step other than zero, although it ends at once if it starts at its bound.
; report: llvm/llvm-project#131465
; found: upstream
; confirmed: lli returns 7 for x=0

target triple = "x86_64-unknown-linux-gnu"

define i8 @f(i8 %x) mustprogress {
entry:
  %step = and i8 %x, 3
  br label %loop
loop:
  %i = phi i8 [ 7, %entry ], [ %i.n, %loop ]
  %i.n = add nuw i8 %i, %step
  %more = icmp ne i8 %i.n, 7
  br i1 %more, label %loop, label %done
done:
  ret i8 %i
}
