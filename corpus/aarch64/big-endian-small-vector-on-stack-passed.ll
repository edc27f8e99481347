; format: 1
; RUN: llc -O2 -mtriple=aarch64_be-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; call single vector
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid single/vector/call
; defuse: gate required
; witness: %x=<2>; @aarch64_187.helper1 #1 returns -2 -> expected argument 18 is 0x2; got argument 18 is 0x0
; bug: big-endian-small-vector-on-stack

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define void @f(<1 x i8> %x) {
entry:
  %call = call i64 @aarch64_187.helper1(<1 x i8> zeroinitializer, <1 x i8> zeroinitializer, <1 x i8> zeroinitializer, <1 x i8> zeroinitializer, <1 x i8> zeroinitializer, <1 x i8> zeroinitializer, <1 x i8> zeroinitializer, <1 x i8> zeroinitializer, <1 x i8> zeroinitializer, <1 x i8> zeroinitializer, <1 x i8> zeroinitializer, <1 x i8> zeroinitializer, <1 x i8> zeroinitializer, <1 x i8> zeroinitializer, <1 x i8> zeroinitializer, <1 x i8> zeroinitializer, <1 x i8> zeroinitializer, <1 x i8> %x)
  ret void
}

declare i64 @aarch64_187.helper1(<1 x i8>, <1 x i8>, <1 x i8>, <1 x i8>, <1 x i8>, <1 x i8>, <1 x i8>, <1 x i8>, <1 x i8>, <1 x i8>, <1 x i8>, <1 x i8>, <1 x i8>, <1 x i8>, <1 x i8>, <1 x i8>, <1 x i8>, <1 x i8>) #0

attributes #0 = { nounwind noinline }
