; format: 1
; RUN: opt -passes=scalarize-masked-mem-intrin -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: a flag on getelementptr adds poison in scalarize-masked-mem-intrin ;; masked.load
; pass: scalarize-masked-mem-intrin
; defuse: shows code
; defuse: avoid vector/masked.load
; defuse: gate scalarize-masked-mem-intrin
; witness: %c=<false, true>, %p=&a[-1]; a: 64 bytes of count 1425, a[0..]=4a -> expected it returns; got memory access through a poison or undef pointer
; cause: The lanes of a masked access that is split into scalars are addressed with inbounds, although a lane that is off may lie outside the object.
; report: none found
; found: seeds
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <2 x i8> @f(<2 x i1> %c, ptr %p) {
entry:
  %call = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, <2 x i1> %c, <2 x i8> zeroinitializer)
  ret <2 x i8> %call
}

declare <2 x i8> @llvm.masked.load.v2i8.p0(ptr, <2 x i1>, <2 x i8>)
