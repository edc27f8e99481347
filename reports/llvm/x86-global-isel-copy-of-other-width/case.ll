; format: 1
; RUN: llc -O2 -global-isel -mtriple=x86_64-unknown-linux-gnu -filetype=obj < %s
; component: x86
; kind: crash
; bad: 19 20 21 22
; good: 18
; finding: llvm-crash: Cannot emit physreg copy instruction in Post-RA pseudo instruction expansion pass
; pass: Post-RA pseudo instruction expansion pass
; defuse: shows crash
; defuse: crash Cannot emit physreg copy instruction in Post-RA pseudo instruction expansion pass
; cause: GlobalISel leaves a copy from a 64-bit register to a 32-bit argument register.
; report: none found
; found: fuzzing
; confirmed: llc alone fails on it
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i64 %x) {
entry:
  %trunc = trunc i64 %x to i8
  %select = select i1 false, i8 0, i8 %trunc
  %call = call i64 @x86_3229.helper1(i16 0, i32 0, i8 0, i32 0, i32 0, i8 %select)
  ret void
}

declare i64 @x86_3229.helper1(i16, i32, i8, i32, i32, i8) #0

attributes #0 = { "target-features"="+avx2,+fma" nounwind noinline }
