; format: 1
; RUN: llc -O3 -mtriple=aarch64_be-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: gate required
; witness: %x=<0>, %x2=<-2>, %x3=<-9>, %x4=<99>, %x5=<71>, %x6=<9>, %x7=<56>, %x8=<7>, %x9=<8> -> expected the result is 0x8; got the result is 0x0
; bug: big-endian-small-vector-on-stack

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define <1 x i8> @f(<1 x i8> %x, <1 x i8> %x2, <1 x i8> %x3, <1 x i8> %x4, <1 x i8> %x5, <1 x i8> %x6, <1 x i8> %x7, <1 x i8> %x8, <1 x i8> %x9) {
entry:
  ret <1 x i8> %x9
}
