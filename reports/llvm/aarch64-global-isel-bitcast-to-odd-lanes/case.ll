; format: 1
; RUN: llc -O3 -global-isel -mtriple=aarch64-unknown-linux-gnu -filetype=obj < %s
; component: aarch64
; kind: crash
; bad: 19 20 21 22
; good: 15
; finding: llvm-crash: SIGSEGV at isTriviallyDead in Legalizer
; pass: Legalizer
; defuse: shows crash
; defuse: crash SIGSEGV at isTriviallyDead in Legalizer
; cause: GlobalISel's legalizer dies on a constant that is cast through lanes of 52 bits.
; report: not searched
; found: fuzzing
; confirmed: llc alone dies

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %bitcast = bitcast <13 x i32> zeroinitializer to <8 x i52>
  %bitcast2 = bitcast <8 x i52> %bitcast to i416
  store i416 %bitcast2, ptr %p, align 16
  ret void
}
