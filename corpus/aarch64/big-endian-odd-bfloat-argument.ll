; format: 1
; RUN: llc -filetype=obj -O2 -mtriple=aarch64_be-unknown-linux-gnu < %s
; component: aarch64
; kind: crash
; bad: 22
; finding: llvm-crash: Cannot select truncate in AArch64 Instruction Selection
; pass: AArch64 Instruction Selection
; defuse: shows crash
; defuse: crash Cannot select truncate in AArch64 Instruction Selection
; cause: On a big-endian target, seven bfloats that arrive on the stack leave a truncation that has no pattern.
; report: not searched
; found: fuzzing
; confirmed: llc alone cannot select it

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define void @f(ptr %p, <7 x bfloat> %x, <7 x double> %x2, <7 x bfloat> %x3) {
entry:
  store <7 x bfloat> %x3, ptr %p, align 2
  ret void
}
