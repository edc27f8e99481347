; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; sitofp
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid sitofp
; defuse: gate required
; witness: %p=&a[0], %x=0.7890625, %p2=&a[0]; a: 16 bytes of faint 1914, a[0..]=00 02 00 00 00 00 02 02, at 0x6001aff0 -> expected a+0 holds 01 5c 00 00 00 00 02 02 00 02 02 00 00 01 03 02; got a+0 holds 00 5c 00 00 00 00 02 02 00 02 02 00 00 01 03 02
; cause: An integer is converted to bfloat by way of float, and so rounded twice.
; report: perhaps llvm/llvm-project#210207
; found: fuzzing
; confirmed: the assembly has cvtsi2ss and then calls __truncsfbf2
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, bfloat %x, ptr %p2) {
entry:
  %load = load i64, ptr %p, align 16
  %uitofp = uitofp i64 %load to bfloat
  store bfloat %uitofp, ptr %p2, align 4
  ret void
}
