; format: 1
; RUN: opt -passes=vector-combine -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; finding: llvm-wrong: value changed in vector-combine ;; mul shufflevector smax
; pass: vector-combine
; defuse: shows code
; defuse: hide smax in vector/smax
; defuse: hide mul in vector/smax
; defuse: hide shufflevector in vector/smax
; defuse: avoid vector/smax
; defuse: gate vector-combine
; witness: %x=<12, 66, 49, 4, -67, -93, 16, 5> -> expected 20; got 66
; bug: shuffle-chain-mixed-operations

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(<8 x i8> %x) {
entry:
  %shuffle = shufflevector <8 x i8> %x, <8 x i8> poison, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 poison, i32 poison, i32 poison, i32 poison>
  %mul = mul <8 x i8> %x, %shuffle
  %shuffle2 = shufflevector <8 x i8> %mul, <8 x i8> poison, <8 x i32> <i32 2, i32 3, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %call = call <8 x i8> @llvm.smax.v8i8(<8 x i8> %mul, <8 x i8> %shuffle2)
  %shuffle3 = shufflevector <8 x i8> %call, <8 x i8> poison, <8 x i32> <i32 1, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison>
  %call2 = call <8 x i8> @llvm.smax.v8i8(<8 x i8> %call, <8 x i8> %shuffle3)
  %extract = extractelement <8 x i8> %call2, i8 0
  ret i8 %extract
}

declare <8 x i8> @llvm.smax.v8i8(<8 x i8>, <8 x i8>)
