; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O3 -global-isel < %s
; component: aarch64
; flags: -global-isel
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code in peephole-opt ;; add icmp select
; pass: peephole-opt
; defuse: shows code
; defuse: drop add
; defuse: hide add in select
; defuse: hide select in icmp
; defuse: gate selector
; witness: %x=0xa233a6f7 -> expected the result is 0x1; got the result is 0x0
; bug: global-isel-cse-keeps-nsw

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i1 @f(i32 %x) {
entry:
  %add = add nsw i32 %x, %x
  %add2 = add i32 %x, %x
  %select = select i1 false, i32 %add, i32 %add2
  %cmp = icmp slt i32 0, %select
  ret i1 %cmp
}
