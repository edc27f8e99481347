; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-unknown-none-eabi -mattr=+mve < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: value changed in arm-mve-gather-scatter-lowering ;; write-back-users
; pass: arm-mve-gather-scatter-lowering
; defuse: shows code
; defuse: rule mve hazard-write-back-users
; defuse: gate required
; witness: %p=&a[0], %out=&b[0]; a: 48 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27 28 29 2a 2b 2c 2d 2e 2f; b: 32 bytes of count 64 -> expected 0c 00 00 00 0d 00 00 00; got f0 af 01 60 f4 af 01 60
; cause: Write-back replaces an increment with other users. The increment is replaced by addresses, also where it is stored.
; report: none found
; found: fuzzing
; confirmed: opt's output read: the store takes the gather's written-back addresses

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define void @f(ptr %p, ptr %out) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %loop ]
  %a = getelementptr i32, ptr %p, <4 x i32> %iv
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  store <4 x i32> %g, ptr %out, align 4
  %iv.next = add <4 x i32> %iv, splat (i32 4)
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %loop

exit:
  %beside = getelementptr i8, ptr %out, i32 16
  store <4 x i32> %iv.next, ptr %beside, align 4
  ret void
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, <4 x i1>, <4 x i32>)
