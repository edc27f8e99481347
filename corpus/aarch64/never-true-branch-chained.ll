; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O1 -global-isel < %s
; component: aarch64
; flags: -global-isel
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code in aarch64-ccmp ;; fcmp icmp select
; pass: aarch64-ccmp
; defuse: shows code
; defuse: hide fcmp in select
; defuse: hide icmp in select
; defuse: hide constant in select
; defuse: avoid fcmp
; defuse: gate aarch64-ccmp
; witness: %p=&a[0], %x=0; a: 8 bytes of noise 2097, a[0..]=f6 d6 f1 27 15 ec d9 ec, at 0x6001aff8 -> expected a+0 holds f6 d6 f1 27 15 ec d9 ec; got a+0 holds 00 00 00 00 00 00 00 00
; bug: never-true-branch
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, i16 %x) {
entry:
  %load = load double, ptr %p, align 8
  %cmp = fcmp false double 0.000000e+00, %load
  %cmp2 = icmp ule i16 %x, 0
  %select = select i1 %cmp, i1 %cmp2, i1 false
  br i1 %select, label %exit, label %exit2

exit:
  store i64 0, ptr %p, align 8
  ret void

exit2:
  ret void
}
