; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=armv7-linux-gnueabihf < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: Go avoids a hazard: negated-recurrence
; cause: flags at %sub: LLVM says {0,+,(-1 * %x)}<nsw><%loop>, Go says {0,+,(-1 * %x)}<nw><%loop>; LLVM is more precise
; found: fuzzing

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7-linux-gnueabihf"

define void @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %sub = sub i8 0, %phi
  %add = add i8 %phi, %x
  br i1 false, label %loop, label %exit

exit:
  ret void
}
