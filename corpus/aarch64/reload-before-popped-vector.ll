; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 < %s
; component: aarch64
; function: f
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: machine code faults ;; call tailcc vector
; pass: instruction selection, or a later pass that cannot be turned off
; bug: reload-before-popped-arguments
; defuse: shows code
; defuse: plain tailcc/call
; defuse: gate required
; witness: %p=&a[0]; a: 128 bytes of count 0, at 0x6001af80 -> expected it returns; got it faults
; found: fuzzing

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %call = call tailcc <16 x i16> @f2(i128 0, i128 0, i16 0, i128 0, i128 0, i128 0, i128 0, i1 false)
  store <16 x i16> zeroinitializer, ptr %p, align 2
  ret void
}

define tailcc <16 x i16> @f2(i128 %x, i128 %x2, i16 %x3, i128 %x4, i128 %x5, i128 %x6, i128 %x7, i1 %c) #0 {
entry:
  ret <16 x i16> zeroinitializer
}

attributes #0 = { "target-features"="+dotprod,+fullfp16,+lse" }
