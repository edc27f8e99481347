; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O2 -global-isel < %s
; component: aarch64
; flags: -global-isel
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code in branch-folder ;; and fcmp icmp mul
; pass: branch-folder
; defuse: shows code
; defuse: hide fcmp in and
; defuse: hide icmp in and
; defuse: hide mul in icmp
; defuse: avoid fcmp
; defuse: gate optional
; witness: %x=-1, %p=&a[128], %x2=2.5; a: 256 bytes of noise 1800, at 0x6001af00 -> expected a+128 holds 00 9e 68 a6 63 a3 dd eb 77 5e f6 17 32 50 3f 8f; got a+128 holds 8f 9e 68 a6 63 a3 dd eb 77 5e f6 17 32 50 3f 8f
; bug: never-true-branch
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(i8 %x, ptr %p, float %x2) {
entry:
  %mul = mul i8 %x, -2
  %cmp = icmp eq i8 %mul, 0
  %cmp2 = fcmp false float %x2, %x2
  %and = and i1 %cmp, %cmp2
  br i1 %and, label %exit, label %exit2

exit:
  ret void

exit2:
  store i8 0, ptr %p, align 1
  ret void
}
