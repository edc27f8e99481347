; format: 1
; RUN: opt -passes=attributor -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: misaligned memory access in attributor ;; call preserve_mostcc
; pass: attributor
; defuse: shows code
; defuse: avoid preserve_mostcc/call
; defuse: gate attributor
; witness: %p=&a[0]; a: 128 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27 28 29 2a 2b; @optimizer_202.helper2 #1 returns 1 -> expected it returns; got misaligned memory access
; cause: Each field of a privatized argument is loaded with the alignment of the first.
; report: none found
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %call = call preserve_mostcc i64 @f2(i64 0, ptr align 8 %p)
  ret void
}

define internal preserve_mostcc i64 @f2(i64 %x, ptr byval([11 x i32]) align 8 %p) #0 {
entry:
  %call = call preserve_mostcc i64 @optimizer_202.helper2(i64 0, ptr align 8 %p)
  ret i64 0
}

declare preserve_mostcc i64 @optimizer_202.helper2(i64, ptr byval([11 x i32]) align 8) #1

attributes #0 = { "target-features"="+bmi,+lzcnt" }
attributes #1 = { "target-features"="+bmi,+lzcnt" nounwind noinline }
