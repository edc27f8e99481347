; format: 1
; RUN: opt -passes=attributor -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: misaligned memory access in attributor ;; call insertelement load trunc zext
; pass: attributor
; defuse: shows code
; defuse: gate attributor
; witness: %p=&a[0], vscale=1; a: 128 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27 28 29 2a 2b 2c 2d 2e 2f 30 31 32 33 34 35 36 37 38 39 3a 3b 3c 3d 3e 3f 40 41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f 50 51 52 53 54 55 56 57 58 59 5a 5b 5c 5d 5e 5f 60 61 62 63 64 65 66 67 68 69 6a 6b 6c 6d 6e 6f 70 71 72 73 74 75 76 77 78 79 7a 7b -> expected it returns; got misaligned memory access
; bug: attributor-private-copy-misaligned

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <vscale x 8 x i16> @f(ptr %p) #0 {
entry:
  %call = call <vscale x 8 x i16> @f2(i32 0, ptr align 8 %p, i32 0, ptr align 8 %p, i128 0, i64 0, i1 false, ptr %p, i32 0)
  ret <vscale x 8 x i16> %call
}

define internal <vscale x 8 x i16> @f2(i32 %x, ptr %p, i32 %x2, ptr byval([31 x i32]) %p2, i128 %x3, i64 %x4, i1 %c, ptr %p3, i32 %x5) #0 {
entry:
  %load = load i32, ptr %p2, align 1
  %zext = zext i32 %load to i64
  %trunc = trunc i64 %zext to i16
  %insert = insertelement <vscale x 8 x i16> zeroinitializer, i16 %trunc, i64 0
  ret <vscale x 8 x i16> %insert
}

attributes #0 = { "target-features"="+sve2" }
