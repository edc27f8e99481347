; format: 1
; RUN: llc -filetype=obj -mattr=+mve < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: immediate of 512 does not encode
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: rule mve hazard-immediate
; defuse: gate required
; witness: %p=&a[0], %out=&b[0]; a: 2304 bytes, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f ...; b: 128 bytes -> b+0 holds 94 95 96 97 98 99 9a 9b 9c 9d 9e 9f a0 a1 a2 a3; LLVM gives b+0 holds 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
; cause: Immediate of 512 does not encode. A step of 512 bytes becomes a write-back, whose immediate ends at 508.
; report: none found
; found: given
; confirmed: the object file disassembled: the write-back gather has offset 0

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
  %iv.next = add <4 x i32> %iv, splat (i32 128)
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
