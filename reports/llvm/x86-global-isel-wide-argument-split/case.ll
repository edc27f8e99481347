; format: 1
; RUN: llc -O2 -global-isel -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 20 21 22
; good: 13 14 15 16 17 18 19
; finding: llvm-wrong: machine code faults ;; store
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid wide/store
; defuse: gate selector
; witness: %p=&a[0], %x=0xe6011258cc9627c14cdb674c1b3aff87, %x2=0x3d78b6ae9be68b26464d4150b34bdf39, %x3=0x800000000000000014f306e711db59ab, %p2=&b[0]; a: 128 bytes of count 0, at 0x6001af80; b: 128 bytes of count 64, at 0x60035f80 -> expected it returns; got it faults
; cause: GlobalISel passes an i128 half in the last register and half on the stack, where the ABI and SelectionDAG put all of it on the stack.
; report: none found
; found: fuzzing
; confirmed: the assembly reads the next argument from the stack, and SelectionDAG's from r9
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i128 %x, i128 %x2, i128 %x3, ptr %p2) {
entry:
  store i128 0, ptr %p2, align 16
  ret void
}
