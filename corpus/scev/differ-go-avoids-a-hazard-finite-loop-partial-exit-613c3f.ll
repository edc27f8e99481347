; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=armv7-linux-gnueabihf < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: Go avoids a hazard: finite-loop-partial-exit
; cause: flags at %add: LLVM says {(1 + %x),+,1}<nw><%loop>, Go says {(1 + %x),+,1}<%loop>; LLVM is more precise
; acknowledged: Unsound step: docs/scev.md lists the hazard.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7-linux-gnueabihf"

define void @f(i8 %x, i1 %c) #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ %x, %entry ], [ %add, %loop ]
  %add = add i8 %phi, 1
  %cmp = icmp ult i8 %add, 1
  %select = select i1 %cmp, i1 true, i1 %c
  br i1 %select, label %loop, label %exit

exit:
  ret void
}

attributes #0 = { willreturn }
