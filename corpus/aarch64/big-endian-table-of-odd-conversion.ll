; format: 1
; RUN: llc -mtriple=aarch64_be-unknown-linux-gnu -O3 < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fptosi
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide fptosi in vector/ret
; defuse: avoid odd/vector/fptosi
; defuse: gate required
; witness: %x=<0.25, 0.6323646486355279, 99.01086197450974, 0.43478619434387916, 19.800952531035833> -> expected lane 2 of the result is 0x63; got lane 2 of the result is 0x0
; bug: big-endian-table-of-conversion

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define <5 x i16> @f(<5 x double> %x) {
entry:
  %fptosi = fptosi <5 x double> %x to <5 x i16>
  ret <5 x i16> %fptosi
}
