; format: 1
; RUN: opt -passes=loop-vectorize -S -force-vector-width=4 -force-vector-interleave=1 < %s
; component: optimizer
; kind: wrong
; bad: 15 16 17 18 19 20 21 22
; good: 13 14
; finding: llvm-wrong: value changed in loop-vectorize ;; add getelementptr icmp load phi store store
; pass: loop-vectorize
; defuse: shows code
; defuse: hide add in icmp
; defuse: hide add in phi
; defuse: hide getelementptr in load
; defuse: gate loop-vectorize
; witness: %p=&a[0]; a: 128 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27 28 29 2a 2b 2c 2d 2e 2f 30 31 32 33 34 35 36 37 38 39 3a 3b 3c -> expected 00 00 00 00 00 00 00 00; got 02 00 04 00 06 00 00 00
; cause: A loop is vectorized although a wide store reaches the byte that the next iteration loads, where a narrow store uses the same pointer.
; report: perhaps llvm/llvm-project#187802
; found: seeds
; confirmed: lli gives other bytes after the pass
; since: 2026-12-31

define void @f(ptr %p) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %add = add i8 %phi, 1
  %gep = getelementptr i16, ptr %p, i8 %phi
  %load = load i8, ptr %gep, align 2
  store i32 0, ptr %gep, align 1
  store i8 %load, ptr %gep
  %cmp = icmp eq i8 %add, 31
  br i1 %cmp, label %exit, label %loop

exit:
  ret void
}
