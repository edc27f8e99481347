; format: 1
; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 18 19 20 21 22
; finding: llvm-wrong: poison appeared in instcombine ;; bitcast shufflevector
; pass: instcombine
; defuse: shows code
; defuse: hide shufflevector in half/vector/bitcast
; defuse: hide shufflevector in vector/bitcast
; defuse: avoid half/vector/bitcast
; defuse: gate instcombine
; witness: %x=<-8, 79, 104, -12>, %p=&a[0]; a: 4 bytes of count 0 -> expected 26703; got poison
; cause: The mask of a shuffle that extracts lanes from an unaligned position is moved down once more for its second bitcast, which so gets other lanes and poison.
; report: none found
; found: seeds
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(<4 x i8> %x, ptr %p) {
entry:
  %shuffle = shufflevector <4 x i8> %x, <4 x i8> zeroinitializer, <2 x i32> <i32 1, i32 2>
  %bitcast = bitcast <2 x i8> %shuffle to i16
  %bitcast2 = bitcast <2 x i8> %shuffle to half
  store half %bitcast2, ptr %p
  ret i16 %bitcast
}
