; format: 1
; RUN: llc -O1 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; fcmp load nnan select
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: allow nnan
; defuse: hide fcmp in half/vector/select
; defuse: hide load in half/vector/fcmp
; defuse: hide constant in half/vector/fcmp
; defuse: avoid half/vector/fcmp
; defuse: avoid half/vector/select
; defuse: gate required
; witness: %p=&a[128]; a: 256 bytes of noise 1830, a[128..]=2a 55 0d c4 5c 29 7e aa a9 09 98 fc d2 d1 f7 72, at 0x6001af00 -> expected lane 5 of the result is 0x0; got lane 5 of the result is 0xfe98
; cause: A select on a comparison with zero becomes fmaxnm, which gives a NaN for a signaling one where the select gives the zero.
; report: llvm/llvm-project#176624
; found: fuzzing
; confirmed: the machine code was read, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <8 x half> @f(ptr %p) #0 {
entry:
  %load = load <8 x half>, ptr %p, align 2
  %cmp = fcmp olt <8 x half> zeroinitializer, %load
  %select = select <8 x i1> %cmp, <8 x half> %load, <8 x half> zeroinitializer
  ret <8 x half> %select
}

attributes #0 = { "target-features"="+fullfp16" }
