; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output < %s
; component: scev
; kind: wrong
; bad: 14 15 16 17
; good: 13 18 19 20 21 22
; finding: llvm-wrong: one of several exit tests is taken to keep a narrow counter from wrapping
; witness: n=8 -> %i is -2, -1, 0 and no poison; LLVM says {-2,+,1}<nuw>
; cause: The test of a zero-extended counter against a small bound gives it nuw, although that test alone does not end the loop.
; report: llvm/llvm-project#70521
; found: upstream
; confirmed: by reading the output of opt: the loop takes at least 3 back edges, and -2 + 3 wraps

target triple = "x86_64-unknown-linux-gnu"

define i16 @f(i8 %n) {
entry:
  %bound = zext i8 %n to i16
  br label %loop
loop:
  %i = phi i8 [ -2, %entry ], [ %i.n, %latch ]
  %k = phi i8 [ 0, %entry ], [ %k.n, %latch ]
  %wide = zext i8 %i to i16
  %i.n = add i8 %i, 1
  %k.n = add i8 %k, 1
  %a = icmp ult i16 %wide, %bound
  %b = icmp ult i8 %k, 3
  %more = or i1 %a, %b
  br i1 %more, label %latch, label %done
latch:
  %stop = icmp eq i8 %k, 5
  br i1 %stop, label %done, label %loop
done:
  ret i16 %wide
}
