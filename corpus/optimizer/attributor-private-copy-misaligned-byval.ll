; format: 1
; RUN: opt -passes=attributor -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: misaligned memory access in attributor ;; call load trunc zext
; pass: attributor
; defuse: shows code
; defuse: avoid call
; defuse: gate attributor
; witness: %p=&a[0]; a: 128 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 -> expected it returns; got misaligned memory access
; bug: attributor-private-copy-misaligned

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i8 @f(ptr %p) #0 {
entry:
  %call = call i8 @f2(i64 0, ptr align 8 %p)
  ret i8 %call
}

define internal i8 @f2(i64 %x, ptr byval([5 x i32]) %p) #0 {
entry:
  %load = load i32, ptr %p, align 1
  %zext = zext i32 %load to i64
  %trunc = trunc i64 %zext to i8
  ret i8 %trunc
}

attributes #0 = { "target-features"="+sve2" }
