; format: 1
; RUN: opt -passes='function(print<scalar-evolution>,loop-rotate,loop-reduce,instnamer,print<scalar-evolution>)' -S -mtriple=armv7-linux-gnueabihf < %s
; component: scev
; passes: loop-rotate,loop-reduce
; kind: wrong
; bad: 20 21 22
; good: 13 14 15 16 17 18 19
; finding: llvm-wrong: a flag on icmp adds poison in loop-reduce ;; getelementptr icmp phi
; pass: loop-reduce
; defuse: shows code
; defuse: drop icmp
; defuse: hide getelementptr in phi
; defuse: hide phi in getelementptr
; defuse: gate loop-reduce
; witness: %p=&a[0]; a: 128 bytes of count 0 -> expected it returns; got branch on poison or undef
; cause: Loop strength reduction replaces the operands of an exit compare and keeps its samesign.
; report: none found
; found: fuzzing
; confirmed: by reading the output of opt: icmp samesign ne of inttoptr -1 and null in the first iteration

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7-linux-gnueabihf"

define void @f(ptr %p) {
entry:
  %gep = getelementptr i8, ptr %p, i64 1
  br label %loop

loop:
  %phi = phi ptr [ %gep, %entry ], [ %gep2, %loop ]
  %gep2 = getelementptr i8, ptr %phi, i64 -1
  %cmp = icmp samesign ne ptr %phi, %p
  br i1 %cmp, label %loop, label %exit

exit:
  ret void
}
