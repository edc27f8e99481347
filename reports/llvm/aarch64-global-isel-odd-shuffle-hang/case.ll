; format: 1
; RUN: llc -O0 -mtriple=aarch64-unknown-linux-gnu -filetype=obj < %s
; component: aarch64
; kind: crash
; bad: 19 20 21 22
; good: 13 14 15 16 17 18
; finding: llvm-crash: hang in Legalizer ;; shufflevector
; pass: Legalizer
; defuse: shows hang
; defuse: vague-crash hang in Legalizer
; defuse: avoid odd/vector/shufflevector
; defuse: gate selector
; cause: GlobalISel's legalizer never stops adding lanes to a vector of odd length.
; report: none found
; found: fuzzing
; confirmed: llc alone is still running after five seconds
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %shuffle = shufflevector <3 x i8> zeroinitializer, <3 x i8> zeroinitializer, <24 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 0, i32 1, i32 2, i32 3, i32 4, i32 5>
  store <24 x i8> %shuffle, ptr %p, align 1
  ret void
}
