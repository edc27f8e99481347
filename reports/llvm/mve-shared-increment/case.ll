; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-unknown-none-eabi -mattr=+mve < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: value changed in arm-mve-gather-scatter-lowering ;; shared-increment
; pass: arm-mve-gather-scatter-lowering
; defuse: shows code
; defuse: rule mve hazard-shared-increment
; defuse: gate required
; witness: %p=&a[0], %out=&b[0]; a: 84 bytes of count 0, a[36..]=24 25 26 27 28 29 2a 2b 2c 2d 2e 2f 30 31 32 33 34 35 36 37 38 39 3a 3b 3c 3d 3e 3f 40 41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f 50 51 52 53; b: 32 bytes of count 64 -> expected 0c 00 00 00 0d 00 00 00; got 15 00 00 00 16 00 00 00
; cause: Phi changed under an increment with other users. The phi gains 9, and with it the increment that is stored after the loop.
; report: none found
; found: given
; confirmed: opt's output read: the stored increment is computed from the phi that starts at start+9

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define void @f(ptr %p, ptr %out) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %loop ]
  %o = add <4 x i32> %iv, splat (i32 9)
  %a = getelementptr i32, ptr %p, <4 x i32> %o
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
