; format: 1
; RUN: llc -O0 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 13 14 16 17 18 19 20 21 22
; good: 15
; finding: llvm-wrong: wrong machine code ;; bitcast
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/vector/bitcast
; defuse: gate required
; witness: no arguments -> expected lane 8 of the result is 0x0; got lane 8 of the result is 0xff
; cause: A bitcast of i10 to a vector of i1 that is then extended takes lanes 8 and 9 from bits 0 and 1.
; report: none found
; found: fuzzing
; confirmed: for the value 1 the constant pool holds 255 in lanes 0 and 8
; since: 2026-12-29

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <10 x i8> @f() {
entry:
  %bitcast = bitcast i10 1 to <10 x i1>
  %sext = sext <10 x i1> %bitcast to <10 x i8>
  ret <10 x i8> %sext
}
