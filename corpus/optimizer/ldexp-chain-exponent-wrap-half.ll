; format: 1
; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; passes: instcombine
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in instcombine ;; ldexp zext
; pass: instcombine
; defuse: shows code
; defuse: hide ldexp in half/ldexp
; defuse: hide zext in half/ldexp
; defuse: avoid half/ldexp
; defuse: gate instcombine
; witness: %x=0.0065193176 -> expected +Inf; got 0.0008149147
; bug: ldexp-chain-exponent-wrap

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define half @f(half %x) {
entry:
  %zext = zext i31 -1 to i32
  %call = call half @llvm.ldexp.f16.i32(half %x, i32 %zext)
  %call2 = call half @llvm.ldexp.f16.i32(half %call, i32 2147483646)
  ret half %call2
}

declare half @llvm.ldexp.f16.i32(half, i32)
