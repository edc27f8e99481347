; format: 1
; RUN: llc -O2 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; fptosi sitofp
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide fptosi in half/sitofp
; defuse: avoid half/fptosi
; defuse: avoid half/sitofp
; defuse: gate required
; witness: %x=65504, %p=&a[0]; a: 4 bytes of faint 475, at 0x6001affc -> expected a+0 holds ff 7b 00 00; got a+0 holds 00 78 00 00
; cause: A conversion of a half to i32 and back is done in a 16-bit register, which saturates at 32767.
; report: none found
; found: fuzzing
; confirmed: the machine code was read, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(half %x, ptr %p) #0 {
entry:
  %fptosi = fptosi half %x to i32
  %sitofp = sitofp i32 %fptosi to half
  store half %sitofp, ptr %p, align 4
  ret void
}

attributes #0 = { "target-features"="+fullfp16" }
