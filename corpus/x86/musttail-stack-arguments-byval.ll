; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O3 < %s
; component: x86
; function: f
; kind: wrong
; bad: 18 19 20 21 22
; good: 13 14 15 16 17
; finding: llvm-wrong: wrong machine code ;; call tailcc
; pass: instruction selection, or a later pass that cannot be turned off
; bug: musttail-stack-arguments
; defuse: shows code
; defuse: plain tailcc/byval/call
; defuse: plain tailcc/call
; defuse: gate required
; witness: no arguments; @g: noise 2196, @g[0..]=ac ad 6f 1e 46 e2 09 23 84 54 41 a9 8f 19 3f 6e, at 0x6c000080; @g2: noise 1436, @g2[0..]=5e d8 03 f4 f7 88 16 a4 00 69 e2 f7 44 65 24 70 9f a2 88 33 b1 6c 1b 61 64 86 97 36 43 20 29 10 eb 9e ee 80 dc 6b 0c 3f a6 43 31 b1 9b, at 0x6c000480 -> expected the result is 0x5e; got the result is 0x0
; found: fuzzing

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@g = dso_local global [1024 x i8] zeroinitializer, align 16
@g2 = dso_local global [1024 x i8] zeroinitializer, align 16

define i64 @f() {
entry:
  %call = call tailcc i64 @f2(i32 0, i32 signext 0, i64 0, i32 0, i32 0, i32 0, i32 0, i128 0, i32 0, i32 0, i32 0)
  ret i64 %call
}

define tailcc i64 @f2(i32 %x, i32 signext %x2, i64 %x3, i32 %x4, i32 %x5, i32 %x6, i32 %x7, i128 %x8, i32 %x9, i32 %x10, i32 %x11) {
entry:
  %call = musttail call tailcc i64 @f3({ i64, i32 } zeroinitializer, ptr byval([2 x i64]) align 8 @g, ptr byval([45 x i8]) align 8 @g2)
  ret i64 %call
}

define tailcc i64 @f3({ i64, i32 } %x, ptr byval([2 x i64]) align 8 %p, ptr byval([45 x i8]) align 8 %p2) {
entry:
  %load = load i8, ptr %p2, align 1
  %zext = zext i8 %load to i64
  ret i64 %zext
}
