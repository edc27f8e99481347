; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -fast-isel < %s
; component: aarch64
; flags: -fast-isel
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; memset zext
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide argument in zext
; defuse: avoid memset
; defuse: gate selector
; witness: %x=-52, %p=&a[128]; a: 256 bytes of count 1596, at 0x6001af00 -> expected the result is 0xffffffffffffffcc; got the result is 0xffffffcc
; bug: fast-isel-signext-argument

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i64 @f(i8 signext %x, ptr %p) {
entry:
  call void @llvm.memset.p0.i64(ptr align 2 %p, i8 1, i64 17, i1 false)
  %sext = sext i8 %x to i64
  ret i64 %sext
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
