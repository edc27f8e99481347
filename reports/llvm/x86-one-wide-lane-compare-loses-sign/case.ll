; format: 1
; RUN: llc -O1 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 17 18 19 20 21 22
; good: 13 14 15 16
; finding: llvm-wrong: wrong machine code ;; icmp
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide constant in wide/vector/icmp
; defuse: avoid single/wide/vector/icmp
; defuse: gate required
; witness: %x=<12> -> expected the result is 0x1; got the result is 0x0
; cause: A signed comparison of one i128 lane with -1 is done against a constant whose upper half is zero.
; report: not searched
; found: fuzzing
; confirmed: the machine code was read, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <1 x i1> @f(<1 x i128> %x) {
entry:
  %cmp = icmp sge <1 x i128> %x, splat (i128 -1)
  ret <1 x i1> %cmp
}
