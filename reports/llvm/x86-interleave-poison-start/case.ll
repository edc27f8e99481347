; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code in interleaved-access ;; shufflevector store
; pass: interleaved-access
; defuse: shows code
; defuse: hide shufflevector in vector/store
; defuse: avoid odd/vector/shufflevector
; defuse: gate interleaved-access
; witness: %p=&a[0], %x=<-2, -128, -3, 3, -18, -128, 11, -127>; a: 128 bytes of count 0, at 0x6001af80 -> expected a+4 holds 80 80 fd fd fd 03 03 03 ee ee ee 80 80 80 0b 0b; got a+4 holds fe 80 fd 80 fd 03 fd 03 ee 03 ee 80 ee 80 0b 80
; cause: An interleaving store takes the start of each field from the first lanes of the mask, even where one is poison.
; report: none found
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, <8 x i8> %x) #0 {
entry:
  %shuffle = shufflevector <8 x i8> %x, <8 x i8> zeroinitializer, <48 x i32> <i32 0, i32 poison, i32 0, i32 1, i32 1, i32 1, i32 2, i32 2, i32 2, i32 3, i32 3, i32 3, i32 4, i32 4, i32 4, i32 5, i32 5, i32 5, i32 6, i32 6, i32 6, i32 7, i32 7, i32 poison, i32 8, i32 poison, i32 8, i32 poison, i32 9, i32 9, i32 10, i32 10, i32 10, i32 11, i32 11, i32 11, i32 12, i32 12, i32 12, i32 13, i32 13, i32 13, i32 14, i32 14, i32 14, i32 15, i32 15, i32 15>
  store <48 x i8> %shuffle, ptr %p, align 1
  ret void
}

attributes #0 = { "target-features"="+fma" }
