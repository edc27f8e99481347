; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=aarch64-linux-gnu < %s
; component: scev
; kind: wrong
; bad: 22
; finding: llvm-wrong: false flag on a sum in scalar-evolution ;; add getelementptr noundef phi
; pass: scalar-evolution
; defuse: shows claim
; defuse: forget noundef
; defuse: drop getelementptr
; defuse: hide add in phi
; defuse: gate required
; witness: %x=-7, %p=&a[0]; a: 128 bytes of noise 2765 -> expected it wraps with the operands [32 -7]; got (32 + (sext i8 %x to i64))<nuw><nsw>
; bug: gep-offset-flags

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-linux-gnu"

define void @f(i8 %x, ptr %p) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 1, %entry ], [ %add, %bb ]
  %add = add i8 %phi, 1
  br i1 true, label %exit, label %bb

bb:
  %load = load ptr, ptr %p, align 1
  %gep = getelementptr nuw i8, ptr %load, i8 %x
  %gep2 = getelementptr nuw [4 x i64], ptr %gep, i8 %phi, i64 0
  call void @observe.p0(ptr noundef %gep2)
  br label %loop

exit:
  ret void
}

declare void @observe.p0(ptr) #0

attributes #0 = { nounwind willreturn }
