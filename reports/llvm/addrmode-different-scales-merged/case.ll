; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 15 16 17 18 19 20 21 22
; good: 13 14
; finding: llvm-wrong: value changed in codegenprepare ;; different-scales-merged
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode different-scales-merged
; defuse: gate codegenprepare
; witness: %p=&a[0], %i=1, %j=4, %c=false, %d=false; a: 33 bytes of count 0, a[32..]=20 -> expected 32; got 16
; cause: Roots of a select are compared only with the first; if that has no index, roots with scales 4 and 8 are merged with scale 4.
; report: none found
; found: fuzzing
; confirmed: llc -O0 and llc -O2 give different results when run natively

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p, i64 %i, i64 %j, i1 %c, i1 %d) {
  %by4 = getelementptr inbounds i32, ptr %p, i64 %i
  %by8 = getelementptr inbounds i64, ptr %p, i64 %j
  %inner = select i1 %d, ptr %by4, ptr %by8
  %a = select i1 %c, ptr %p, ptr %inner
  %v = load i8, ptr %a
  ret i8 %v
}
