; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; function: f
; kind: wrong
; bad: 22
; finding: llvm-wrong: machine code faults ;; call tailcc; avoid required tailcc
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid tailcc/call
; defuse: gate required
; witness: %x=0 -> expected it returns; got it faults
; bug: dynamic-frame-misaligns-argument

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i8 %x) #0 {
entry:
  %alloca = alloca i8, i8 %x, align 2
  %call = call tailcc [2 x i8] @f2(<32 x i8> zeroinitializer, <32 x i8> zeroinitializer, <32 x i8> zeroinitializer, <32 x i8> zeroinitializer, <32 x i8> zeroinitializer, <32 x i8> zeroinitializer, <32 x i8> zeroinitializer, <32 x i8> zeroinitializer, <32 x i8> zeroinitializer, i16 0, i16 zeroext 0, <32 x i8> zeroinitializer)
  ret void
}

define tailcc [2 x i8] @f2(<32 x i8> %x, <32 x i8> %x2, <32 x i8> %x3, <32 x i8> %x4, <32 x i8> %x5, <32 x i8> %x6, <32 x i8> %x7, <32 x i8> %x8, <32 x i8> %x9, i16 %x10, i16 zeroext %x11, <32 x i8> %x12) #0 {
entry:
  ret [2 x i8] zeroinitializer
}

attributes #0 = { "target-cpu"="x86-64-v3" }
