; format: 1
; RUN: opt -passes=loop-unroll -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: value changed in loop-unroll ;; add icmp phi sub
; pass: loop-unroll
; defuse: shows code
; defuse: hide phi in sub
; defuse: hide sub in phi
; defuse: hide add in icmp
; defuse: gate loop-unroll
; witness: %p=&a[0], %x=-12; a: 128 bytes of count 0 -> expected 80 01 02 03 04 05 06 07; got 00 01 02 03 04 05 06 07
; cause: The partial results of a subtracting reduction are combined by subtraction instead of addition.
; report: llvm/llvm-project#201065
; found: rediscovered
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, i8 %x) #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %phi2 = phi i8 [ 0, %entry ], [ %sub, %loop ]
  %and = and i8 0, 0
  %mul = mul i8 0, 0
  %cmp = icmp ule i8 0, 0
  %sub = sub i8 %phi2, %x
  %add = add i8 %phi, 1
  %cmp2 = icmp slt i8 %add, 32
  br i1 %cmp2, label %loop, label %exit

exit:
  store i8 %sub, ptr %p, align 4
  ret void
}

attributes #0 = { "target-cpu"="apple-m1" }
