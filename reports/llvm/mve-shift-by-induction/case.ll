; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s
; component: mve
; kind: wrong
; bad: 14 15 16 17 18 19 20 21 22
; good: 13
; finding: llvm-wrong: value changed in arm-mve-gather-scatter-lowering ;; shift-amount
; pass: arm-mve-gather-scatter-lowering
; defuse: shows code
; defuse: rule mve hazard-shift-amount
; defuse: gate required
; witness: %p=&a[0], %out=&b[0]; a: 768 bytes of count 0, a[4..]=04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27 28 29 2a 2b 2c 2d 2e 2f 30 31 32 33 34 35 36 37 38 39 3a 3b 3c 3d 3e 3f 40 41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f 50 51 52 53 54 55 56 57 58 59 5a 5b 5c 5d 5e 5f 60 61 62 63 64 65 66 67 68 69 6a 6b 6c 6d 6e 6f 70 71 72 73 74 75 76 77 78 79 7a 7b 7c 7d 7e 7f 80 81 82 83; b: 128 bytes of count 64 -> expected 20 21 22 23 40 41 42 43; got 18 19 1a 1b 20 21 22 23
; cause: A constant shifted by the induction vector is hoisted as if the vector were shifted by the constant.
; report: none found
; found: given
; confirmed: opt's output starts the offsets at <0, 1, 2, 3> shl 1, where the input has 1 shl <0, 1, 2, 3>

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p, ptr %out) #0 {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %v = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %v.next, %loop ]
  %o = shl <4 x i32> <i32 1, i32 1, i32 1, i32 1>, %v
  %a = getelementptr i32, ptr %p, <4 x i32> %o
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> <i1 true, i1 true, i1 true, i1 true>, <4 x i32> zeroinitializer)
  store <4 x i32> %g, ptr %out, align 4
  %v.next = add <4 x i32> %v, <i32 1, i32 1, i32 1, i32 1>
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, <4 x i1>, <4 x i32>)

attributes #0 = { "target-features"="+mve.fp" }
