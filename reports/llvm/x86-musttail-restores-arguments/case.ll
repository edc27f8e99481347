; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; function: f
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; call preserve_mostcc
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: drop preserve_mostcc/call
; defuse: plain preserve_mostcc/call
; defuse: gate required
; witness: %p=&a[0]; a: 552 bytes of count 0, at 0x6001add8 -> expected a+0 holds 01 00 00 00 00 00 00 00 08 09 0a 0b 0c 0d 0e 0f; got a+0 holds 00 00 00 00 00 00 00 00 08 09 0a 0b 0c 0d 0e 0f
; cause: Before a musttail call under preserve_mostcc, the epilogue restores the registers that hold the new arguments.
; report: none found
; found: fuzzing
; confirmed: f2 sets ecx to 1, pops rcx and jumps
; since: 2026-12-29

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  call preserve_mostcc void @f2(ptr sret([69 x i64]) align 8 %p, i64 0, i64 0, i64 0)
  ret void
}

define preserve_mostcc void @f2(ptr sret([69 x i64]) %p, i64 %x, i64 %x2, i64 %x3) {
entry:
  musttail call preserve_mostcc void @f3(ptr sret([69 x i64]) align 8 %p, i64 0, i64 0, i64 1)
  ret void
}

define preserve_mostcc void @f3(ptr sret([69 x i64]) %p, i64 %x, i64 %x2, i64 %x3) {
entry:
  store i64 %x3, ptr %p, align 1
  ret void
}
