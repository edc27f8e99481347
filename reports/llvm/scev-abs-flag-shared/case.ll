; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-unknown-linux-gnu < %s
; component: scev
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: false flag on a product in scalar-evolution ;; abs-flag
; pass: scalar-evolution
; defuse: shows claim
; defuse: rule scev hazard-abs-flag
; defuse: gate required
; witness: %x=-128 -> expected it wraps with the operands [-1 -128]; got (-1 * %x)<nsw>
; cause: The int_min_poison flag of an abs whose poison is unused becomes nsw on the negation that a plain sub shares.
; report: none found
; found: fuzzing
; confirmed: lli returns -128 for x=-128, which a negation with nsw cannot give; no pass is known to turn the flag into wrong code

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(i8 %x) {
  %size = call i8 @llvm.abs.i8(i8 %x, i1 true)
  %negated = sub i8 0, %x
  %wide = sext i8 %negated to i16
  ret i16 %wide
}

declare i8 @llvm.abs.i8(i8, i1)
