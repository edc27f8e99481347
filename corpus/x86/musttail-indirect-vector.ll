; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O0 < %s
; component: x86
; function: f
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: machine code faults ;; call win64cc
; pass: instruction selection, or a later pass that cannot be turned off
; bug: musttail-byval-over-its-pointer
; defuse: shows code
; defuse: drop win64cc/call
; defuse: plain win64cc/call
; defuse: gate selector
; witness: no arguments -> expected it returns; got it faults
; found: fuzzing

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f() #0 {
entry:
  %call = call win64cc <4 x i32> @f2({ i64, i32 } zeroinitializer, <8 x i16> zeroinitializer, <8 x i16> zeroinitializer, float 0.000000e+00, float 0.000000e+00, <8 x i16> zeroinitializer, [1 x float] zeroinitializer, <8 x i32> zeroinitializer)
  ret void
}

define win64cc <4 x i32> @f2({ i64, i32 } %x, <8 x i16> %x2, <8 x i16> %x3, float %x4, float %x5, <8 x i16> %x6, [1 x float] %x7, <8 x i32> %x8) #0 {
entry:
  %call = musttail call win64cc <4 x i32> @f3({ i64, i32 } zeroinitializer, <8 x i16> zeroinitializer, <8 x i16> zeroinitializer, float 0.000000e+00, float 0.000000e+00, <8 x i16> zeroinitializer, [1 x float] zeroinitializer, <8 x i32> zeroinitializer)
  ret <4 x i32> %call
}

define win64cc <4 x i32> @f3({ i64, i32 } %x, <8 x i16> %x2, <8 x i16> %x3, float %x4, float %x5, <8 x i16> %x6, [1 x float] %x7, <8 x i32> %x8) #0 {
entry:
  %xor = xor <8 x i32> %x8, zeroinitializer
  ret <4 x i32> zeroinitializer
}

attributes #0 = { "target-features"="+avx2,+fma" }
