; format: 1
; RUN: llc -O3 -fast-isel -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; call trunc
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide trunc in call
; defuse: gate selector
; witness: no arguments; @x86_80.helper1 #1 returns {4, 2} -> expected argument 5 is 0xffffffff; got argument 5 is 0x1
; cause: FastISel zero-extends a truncation to i1 that is passed as signext.
; report: none found
; found: fuzzing
; confirmed: the assembly masks the argument with 1 and never negates it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  %trunc = trunc i64 1 to i1
  %call = call { i16, i64 } @x86_80.helper1(i32 0, i32 0, i32 0, i32 0, i1 signext %trunc)
  ret void
}

declare { i16, i64 } @x86_80.helper1(i32, i32, i32, i32, i1 signext) #0

attributes #0 = { nounwind noinline }
