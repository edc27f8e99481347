; format: 1
; RUN: opt -passes=mergeicmps -S -mtriple=x86_64-unknown-unknown < %s
; component: optimizer
; kind: wrong
; bad: 15 16 17 18 19 20 21 22
; good: 13 14
; finding: llvm-wrong: value changed in mergeicmps ;; getelementptr icmp load load phi
; pass: mergeicmps
; defuse: shows code
; defuse: hide getelementptr in load
; defuse: hide icmp in phi
; defuse: hide load in icmp
; defuse: gate mergeicmps
; witness: %p=&a[128], %p2=&b[128]; a: 256 bytes of zeros, i3 a[130]=1; b: 256 bytes of faint 2387, i3 b[130]=-4 -> expected false; got true
; cause: mergeicmps takes a field narrower than a byte to have no size, and leaves its comparison out of the memcmp.
; report: llvm/llvm-project#200346
; found: seeds
; confirmed: the output compares two bytes
; since: 2026-12-31

target triple = "x86_64-unknown-unknown"

define i1 @f(ptr dereferenceable(4) %p, ptr dereferenceable(4) %p2) {
entry:
  %gep = getelementptr i3, ptr %p, i64 2
  %load = load i3, ptr %gep, align 1
  %gep2 = getelementptr i3, ptr %p2, i64 2
  %load2 = load i3, ptr %gep2, align 1
  %cmp = icmp eq i3 %load, %load2
  br i1 %cmp, label %bb, label %exit

bb:
  %gep3 = getelementptr i8, ptr %p, i64 1
  %load3 = load i8, ptr %gep3, align 1
  %gep4 = getelementptr i8, ptr %p2, i64 1
  %load4 = load i8, ptr %gep4, align 1
  %cmp2 = icmp eq i8 %load3, %load4
  br i1 %cmp2, label %bb2, label %exit

bb2:
  %load5 = load i8, ptr %p, align 1
  %load6 = load i8, ptr %p2, align 1
  %cmp3 = icmp eq i8 %load5, %load6
  br label %exit

exit:
  %phi = phi i1 [ false, %entry ], [ false, %bb ], [ %cmp3, %bb2 ]
  ret i1 %phi
}
