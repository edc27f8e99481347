; format: 1
; RUN: opt -passes=scalarize-masked-mem-intrin -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: value changed in scalarize-masked-mem-intrin ;; masked.load
; pass: scalarize-masked-mem-intrin
; defuse: shows code
; defuse: avoid odd/vector/masked.load
; defuse: gate scalarize-masked-mem-intrin
; witness: %p=&a[0], %c=<false, true>; a: 128 bytes of count 0, a[3..]=03 04 05 -> expected <0, 0x50403>; got <0, 0x60504>
; cause: A masked load that is split into scalars addresses its lanes by their allocation size, which is too large for i24 and the like.
; report: none found
; found: seeds
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <2 x i24> @f(ptr %p, <2 x i1> %c) {
entry:
  %call = call <2 x i24> @llvm.masked.load.v2i24.p0(ptr %p, <2 x i1> %c, <2 x i24> zeroinitializer)
  ret <2 x i24> %call
}

declare <2 x i24> @llvm.masked.load.v2i24.p0(ptr, <2 x i1>, <2 x i24>)
