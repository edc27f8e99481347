; format: 1
; RUN: llc -O3 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; function: f
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code in early-machinelicm ;; call tailcc
; pass: early-machinelicm
; defuse: shows code
; defuse: drop tailcc/call
; defuse: plain tailcc/call
; defuse: hide argument in tailcc/call
; defuse: gate early-machinelicm
; witness: %p=&a[0], %x=24, %x2=0x8d08c475b0bd6182, %x3=-12, %p2=&b[0], %x4=8, %x5=0, %p3=&c[0], %c=false; a: 8 bytes of count 0, at 0x6001aff8; b: 48 bytes of count 64, at 0x60035fd0; c: 4 bytes of count 128, c[0..]=80 81 82 83, at 0x60050ffc -> expected b+8 holds ff ff ff ff ff ff ff ff ff ff ff ff ff ff ff ff; got b+8 holds 00 00 00 00 00 00 00 00 ff ff ff ff ff ff ff ff
; cause: A caller keeps a spill in the padding of a tailcc call's stack arguments, which the callee owns and overwrites for a tail call.
; report: perhaps llvm/llvm-project#60972
; found: fuzzing
; confirmed: the assembly spills to sp + 8, and the callee stores 16 bytes at sp
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, i64 %x, i64 %x2, i192 %x3, ptr %p2, i32 %x4, i32 %x5, ptr %p3, i1 %c) #0 {
entry:
  br label %loop

loop:
  %load = load i32, ptr %p3, align 1
  %call = call tailcc i64 @f2(i256 0, i32 0, i32 %x5, i32 %x4, i32 0, float 0.000000e+00, i32 0)
  store i192 %x3, ptr %p2, align 16
  %gep = getelementptr i8, ptr %p2, i64 32
  store i64 %x2, ptr %gep, align 8
  %gep2 = getelementptr i8, ptr %p2, i64 24
  store i64 %x, ptr %gep2, align 8
  store i32 %load, ptr %p2, align 4
  %gep3 = getelementptr i8, ptr %p2, i64 40
  store i64 1, ptr %gep3, align 8
  store i64 1, ptr %p, align 8
  br i1 %c, label %loop, label %exit

exit:
  ret void
}

define tailcc i64 @f2(i256 %x, i32 %x2, i32 %x3, i32 %x4, i32 %x5, float %x6, i32 %x7) {
entry:
  %call = musttail call tailcc i64 @f3(i32 0, float 0.000000e+00, i32 0, i32 0, i32 0, i32 0, i256 0)
  ret i64 %call
}

define tailcc i64 @f3(i32 %x, float %x2, i32 %x3, i32 %x4, i32 %x5, i32 %x6, i256 %x7) {
entry:
  ret i64 0
}

attributes #0 = { sspreq }
