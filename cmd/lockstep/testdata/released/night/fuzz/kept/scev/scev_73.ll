; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=armv7-linux-gnueabihf < %s
; component: scev
; kind: coverage
; good: 22
; covers: ++shift-exit +shift-exit +trivial-phi -predicated-count -shift-range -simulated-count

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7-linux-gnueabihf"

define i4 @scev_73(i4 %a, i4 %b, i4 %c) #0 {
entry:
  br label %loop1

loop1:
  %i4 = phi i4 [ %c, %entry ], [ %v5, %loop1 ]
  %v5 = shl i4 %i4, 2
  %cmp6 = icmp ne i4 %v5, 0
  br i1 %cmp6, label %loop1, label %exit2

exit2:
  %merged8 = phi i4 [ %v5, %loop1 ]
  ret i4 %c
}

attributes #0 = { mustprogress }
