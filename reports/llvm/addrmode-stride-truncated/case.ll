; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: value changed in codegenprepare ;; stride-truncated
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode stride-truncated
; defuse: gate codegenprepare
; witness: %p=&a[128], %i=0x4b29c3595dbc9d92, %c=true; a: 256 bytes of noise 3608; @report #1 sets a[128..]=06, returns -> expected a call @report(0xa8e6b640bdbe4d12); got a call @report(0x4b2a18aebdbe4d12)
; cause: The stride of a gep's variable index is kept in 32 bits.
; report: none found
; found: fuzzing
; confirmed: llc -O0 and llc -O2 give different results when run natively

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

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

declare void @report(ptr) #0

attributes #0 = { cold }
