; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-unknown-none-eabi -mattr=+mve < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: a flag on add adds poison in arm-mve-gather-scatter-lowering ;; increment-flags
; pass: arm-mve-gather-scatter-lowering
; defuse: shows code
; defuse: rule mve hazard-increment-flags
; defuse: gate required
; witness: %p=&a[0], %out=&b[0]; a: 96 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27 28 29 2a 2b 2c 2d 2e 2f 30 31 32 33 34 35 36 37 38 39 3a 3b 3c 3d 3e 3f 40 41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f 50 51 52 53 54 55 56 57 58 59 5a 5b; b: 20 bytes of count 64 -> expected it returns; got memory access through a poison or undef pointer
; cause: Increment keeps its flags after an add is hoisted. The phi starts below zero once -4 is hoisted, so the increment that keeps nuw wraps.
; report: none found
; found: fuzzing
; confirmed: opt's output read: add nuw of 4 to a phi that starts at -4

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define void @f(ptr %p, ptr %out) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %loop ]
  %base = getelementptr i8, ptr %p, i32 32
  %o = add <4 x i32> %iv, splat (i32 -4)
  %a = getelementptr [2 x i32], ptr %base, <4 x i32> %o
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  store <4 x i32> %g, ptr %out, align 4
  %iv.next = add nuw <4 x i32> %iv, splat (i32 4)
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, <4 x i1>, <4 x i32>)
