; format: 1
; RUN: llc -filetype=obj -O2 -global-isel -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: crash
; bad: 14 15 16 17 18 19 20 21 22
; good: 13
; finding: llvm-crash: Both operands to a binary operator are not of the same type! in type-promotion ;; icmp trunc zext
; pass: type-promotion
; bug: arm/promoted-truncation-pair
; defuse: shows crash
; defuse: vague-crash Both operands to a binary operator are not of the same type!
; defuse: hide trunc in trunc
; defuse: hide trunc in zext
; defuse: hide zext in icmp
; defuse: gate type-promotion
; cause: On two truncations in a row, type promotion leaves a binary operator with operands of two widths.
; found: fuzzing
; confirmed: llc's own verifier rejects the pass's output
; since: 2026-12-29

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f() {
entry:
  %zext = zext i8 0 to i28
  %trunc = trunc i28 %zext to i8
  %trunc2 = trunc i8 %trunc to i7
  %zext2 = zext i7 %trunc2 to i16
  %cmp = icmp ult i16 %zext2, 0
  ret void
}
