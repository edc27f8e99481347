; format: 1
; RUN: llc -O2 -global-isel -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; function: f
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; call insertvalue lshr tailcc
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: drop tailcc/call
; defuse: plain tailcc/call
; defuse: avoid insertvalue
; defuse: avoid wide/lshr
; defuse: gate selector
; witness: no arguments -> expected lane 4 of the result is 0x0; got lane 4 of the result is 0x6b
; cause: GlobalISel places the halves of an i128 apart in a tailcc tail call.
; report: llvm/llvm-project#213811
; found: fuzzing
; confirmed: f3 stores the halves at sp and sp+16, and f4 reads the upper one from sp+8
; since: 2026-12-29

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define [5 x i8] @f() {
entry:
  %call = call tailcc [5 x i8] @f2(i8 signext 0)
  ret [5 x i8] %call
}

define tailcc [5 x i8] @f2(i8 signext %x) {
entry:
  %call = call tailcc [5 x i8] @f3(i8 signext 0)
  ret [5 x i8] %call
}

define tailcc [5 x i8] @f3(i8 signext %x) {
entry:
  %call = tail call tailcc [5 x i8] @f4(i32 0, i32 0, i32 0, i32 0, i64 0, i32 0, i32 0, [3 x double] zeroinitializer, i128 0, i32 0)
  ret [5 x i8] %call
}

define tailcc [5 x i8] @f4(i32 %x, i32 %x2, i32 %x3, i32 %x4, i64 %x5, i32 %x6, i32 %x7, [3 x double] %x8, i128 %x9, i32 %x10) {
entry:
  %lshr = lshr i128 %x9, 64
  %trunc = trunc i128 %lshr to i64
  %trunc2 = trunc i64 %trunc to i8
  %insert = insertvalue [5 x i8] zeroinitializer, i8 %trunc2, 4
  ret [5 x i8] %insert
}
