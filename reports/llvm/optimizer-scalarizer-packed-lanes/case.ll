; format: 1
; RUN: opt -passes='scalarizer<load-store>' -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 20 21 22
; finding: llvm-wrong: value changed in scalarizer ;; load
; pass: scalarizer
; defuse: shows code
; defuse: avoid odd/vector/load
; defuse: gate scalarizer
; witness: %p=&a[0]; a: 24 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b -> expected <0x50403020100, 0xb0a09080706>; got <0x50403020100, 0xd0c0b0a0908>
; cause: The lanes of a vector in memory are addressed by their allocation size, which is too large for i48 and the like.
; report: none found
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <2 x i48> @f(ptr %p) {
entry:
  %load = load <2 x i48>, ptr %p, align 8
  ret <2 x i48> %load
}
