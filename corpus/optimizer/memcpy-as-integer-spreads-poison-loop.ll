; format: 1
; RUN: opt -passes='default<O3>' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; passes: default<O3>
; kind: wrong
; bad: 22
; finding: llvm-wrong: a flag on sub adds poison in instcombine ;; add getelementptr sub
; pass: instcombine
; defuse: shows code
; defuse: drop sub
; defuse: drop add
; defuse: drop getelementptr
; defuse: gate instcombine
; witness: %p=&a[128], %c=false, %x=-24738, %x2=10938, %x3=8; a: 256 bytes of faint 3812, a[142..]=00 03 01 00 -> expected 00 03 poison poison 00 00 03 00; got poison poison poison poison 00 00 03 00
; bug: memcpy-as-integer-spreads-poison

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i1 %c, i16 %x, i16 %x2, i64 %x3) {
entry:
  %sub = sub nsw i16 %x, %x2
  %gep = getelementptr i16, ptr %p, i64 %x3
  store i16 %sub, ptr %gep, align 2
  br label %loop

loop:
  br i1 true, label %loop2, label %loop

loop2:
  %phi = phi i64 [ %add2, %loop2 ], [ 2, %loop ]
  %add = add nsw i64 %phi, 6
  %gep2 = getelementptr inbounds i16, ptr %p, i64 %add
  %load = load i16, ptr %gep2, align 2
  %gep3 = getelementptr inbounds i16, ptr %p, i64 %phi
  store i16 %load, ptr %gep3, align 2
  %add2 = add nsw i64 %phi, -1
  %cmp = icmp sgt i64 %add2, 0
  br i1 %cmp, label %loop2, label %exit

exit:
  ret void
}
