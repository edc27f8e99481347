; format: 1
; RUN: llc -O1 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 15 16 17 18 19 20 21 22
; good: 13 14
; finding: llvm-wrong: wrong machine code ;; zero-call-used-regs
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: unset zero-call-used-regs
; defuse: gate required
; witness: %x={-10, -11} -> expected lane 1 of the result is 0xf5; got lane 1 of the result is 0x0
; cause: zero-call-used-regs clears edx although dl holds the second part of the result.
; report: none found
; found: fuzzing
; confirmed: the assembly has xor of edx before the return
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define [2 x i8] @f([2 x i8] %x) #0 {
entry:
  ret [2 x i8] %x
}

attributes #0 = { "zero-call-used-regs"="all" }
