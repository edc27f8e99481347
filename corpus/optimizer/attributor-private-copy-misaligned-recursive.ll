; format: 1
; RUN: opt -passes=attributor -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: misaligned memory access in attributor ;; call tailcc
; pass: attributor
; defuse: shows code
; defuse: avoid tailcc/call
; defuse: gate attributor
; witness: %p=&a[0]; a: 2304 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27 28 29 2a 2b 2c 2d 2e 2f 30 31 32 33 34 35 36 37 38 39 3a 3b 3c 3d 3e 3f 40 41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f 50 51 52 53 54 55 56 57 58 59 5a 5b 5c 5d 5e 5f 60 61 62 63 64 65 66 67 68 69 6a 6b 6c 6d 6e 6f 70 71 72 73 74 75 76 77 78 79 7a 7b 7c 7d 7e 7f 80 81 82 83 84 85 86 87 88 89 8a 8b 8c 8d 8e 8f 90 91 92 93 94 95 96 97 98 99 9a 9b 9c 9d 9e 9f a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 aa ab ac ad ae af b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 ba bb bc bd be bf c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 ca cb cc cd ce cf d0 d1 d2 d3 d4 d5 d6 d7 d8 d9 da db dc dd de df e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 ea eb ec ed ee ef f0 f1 f2 f3 f4 f5 f6 f7 f8 f9 fa fb fc fd fe ff; @optimizer_34591.helper2 #1 returns 120 -> expected it returns; got misaligned memory access
; bug: attributor-private-copy-misaligned

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %call = call tailcc i32 @f2(<8 x i32> zeroinitializer, ptr align 8 %p, ptr align 8 %p)
  ret void
}

define internal tailcc i32 @f2(<8 x i32> %x, ptr %p, ptr byval([4 x i32]) align 8 %p2) {
entry:
  %call = call tailcc i32 @optimizer_34591.helper2(<8 x i32> zeroinitializer, ptr align 8 %p, ptr align 8 %p2)
  ret i32 0
}

declare tailcc signext i32 @optimizer_34591.helper2(<8 x i32>, ptr byval([66 x i64]) align 8, ptr byval([4 x i32]) align 8) #0

attributes #0 = { nounwind noinline }
