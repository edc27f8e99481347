; format: 1
; RUN: llc -O0 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; function: f
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: machine code faults ;; call tailcc
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: plain tailcc/call
; defuse: hide argument in tailcc/call
; defuse: gate selector
; witness: %p=&a[0]; a: 128 bytes of count 0, at 0x6001af80 -> expected it returns; got it faults
; cause: After a callee has popped its arguments, a spill slot is read before the stack pointer is put back.
; report: llvm/llvm-project#60972
; found: fuzzing
; confirmed: ldr x0, [sp, #8] stands between the bl and sub sp, sp, #16
; since: 2026-12-29

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %call = call tailcc i32 @f2(i16 0, ptr %p, i32 0, i32 0, i32 0, i32 0, ptr %p, i32 0, ptr %p)
  store i64 0, ptr %p, align 8
  ret void
}

define tailcc i32 @f2(i16 %x, ptr %p, i32 %x2, i32 %x3, i32 %x4, i32 %x5, ptr %p2, i32 %x6, ptr %p3) #0 {
entry:
  ret i32 0
}

attributes #0 = { "target-features"="+sve" }
