; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mattr=+mve < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: increment keeps its flags after an add is hoisted
; pass: arm-mve-gather-scatter-lowering
; defuse: shows code
; defuse: rule mve hazard-increment-flags
; defuse: gate required
; witness: %p=&a[0], %out=&b[0]; a: 96 bytes, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f ...; b: 20 bytes -> it returns; LLVM gives memory access through a poison or undef pointer
; cause: Increment keeps its flags after an add is hoisted. The phi starts below zero once -4 is hoisted, so the increment that keeps nuw wraps.
; report: none found
; found: fuzzing
; confirmed: opt's output read: add nuw of 4 to a phi that starts at -4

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
