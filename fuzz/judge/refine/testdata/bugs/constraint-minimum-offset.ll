; command: opt -passes=constraint-elimination
; why: Negating an offset of -2^63 overflows, and the false fact that follows decides later comparisons.
; report: llvm/llvm-project#218569
define i32 @f(i64 %n) {
entry:
  %ok = icmp sgt i64 %n, -1
  br i1 %ok, label %shift, label %no
shift:
  %h = add nsw i64 %n, -4611686018427387904
  %low = add nsw i64 %h, -4611686018427387904
  %neg = icmp sle i64 %low, 0
  br i1 %neg, label %test, label %no
test:
  %small = icmp slt i64 %n, 50
  %r = select i1 %small, i32 1, i32 2
  ret i32 %r
no:
  ret i32 0
}
