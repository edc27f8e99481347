; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output < %s
; component: scev
; kind: wrong
; bad: 17 18
; good: 13 14 15 16 19 20 21 22
; finding: llvm-wrong: sign extension is taken to keep a factor that is no power of two
; witness: n=-26 -> %wide is -2 in the third iteration (returns -2); LLVM says U: [0,-3)
; cause: A multiple of 127 is taken to stay one when it is sign-extended, which cuts the top off its range.
; report: llvm/llvm-project#116483
; found: fuzzing
; confirmed: lli returns -2 for n=-26

target triple = "x86_64-unknown-linux-gnu"

define i16 @f(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %i.n, %loop ]
  %wide = sext i8 %i to i16
  %i.n = add nuw i8 %i, 127
  %more = icmp ult i8 %i, %n
  br i1 %more, label %loop, label %done
done:
  ret i16 %wide
}
