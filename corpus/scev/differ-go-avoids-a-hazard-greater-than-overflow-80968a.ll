; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=armv7-linux-gnueabihf < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: Go avoids a hazard: greater-than-overflow
; cause: exact count at %loop: LLVM says ((6 + (-1 * (1 umin %x))<nuw><nsw> + %x) /u 7), Go says ((((-1 * (1 umin ((-1 * (1 umin %x))<nuw><nsw> + %x)))<nuw><nsw> + (-1 * (1 umin %x))<nuw><nsw> + %x) /u 7) + (1 umin ((-1 * (1 umin %x))<nuw><nsw> + %x))); neither is more precise
; acknowledged: Unsound step: docs/scev.md lists the hazard.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7-linux-gnueabihf"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ %x, %entry ], [ %add, %loop ]
  %add = add nuw i8 %phi, -7
  %cmp = icmp ugt i8 %phi, 1
  br i1 %cmp, label %loop, label %exit

exit:
  ret void
}
