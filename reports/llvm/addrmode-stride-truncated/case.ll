; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: gep stride truncated to 32 bits
; witness: %p=&a[0], %i=2, %c=true; a: 128 bytes -> expected a call report(0x55576001af82); got a call report(&a[2])
; cause: The stride of a gep's variable index is kept in 32 bits.
; report: none found
; found: fuzzing
; confirmed: llc -O0 and llc -O2 give different results when run natively

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @report(ptr) #0

define void @f(ptr %p, i64 %i, i1 %c) {
entry:
  %a = getelementptr [4294967297 x i8], ptr %p, i64 %i
  br i1 %c, label %use, label %no

use:
  call void @report(ptr %a)
  ret void

no:
  ret void
}

attributes #0 = { cold }
