; format: 1
; RUN: opt -passes=attributor -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: misaligned memory access in attributor ;; call call
; pass: attributor
; defuse: shows code
; defuse: avoid call
; defuse: gate attributor
; witness: %p=&a[0]; a: 128 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11; @optimizer_12778.helper4 #1 returns 1 -> expected it returns; got misaligned memory access
; bug: attributor-private-copy-misaligned

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %call = call i32 @f2(i32 0, i32 0, i32 0, i32 0, ptr %p, ptr %p, i32 0, ptr align 8 %p, i32 0)
  ret void
}

define internal i32 @f2(i32 %x, i32 %x2, i32 %x3, i32 %x4, ptr %p, ptr %p2, i32 %x5, ptr byval([18 x i8]) align 8 %p3, i32 %x6) #0 {
entry:
  %call = call i32 @optimizer_12778.helper4(i32 0, i32 0, i32 0, i32 0, ptr %p, ptr %p2, i32 0, ptr align 8 %p3, i32 0)
  ret i32 0
}

declare i32 @optimizer_12778.helper4(i32, i32, i32, i32, ptr, ptr, i32, ptr byval([18 x i8]) align 8, i32) #1

attributes #0 = { "target-cpu"="x86-64-v3" }
attributes #1 = { "target-cpu"="x86-64-v3" nounwind noinline }
