; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O2 < %s
; component: x86
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code in x86-isel ;; getelementptr lshr shl store
; finding: llvm-crash: SIGSEGV at MCTargetStreamer::prettyPrintAsm in X86 Assembly Printer
; pass: x86-isel
; defuse: shows code
; defuse: hide lshr in shl
; defuse: hide shl in getelementptr
; defuse: hide shl in store
; defuse: gate x86-isel
; witness: %p=&a[0], %x=8, %x2=0; a: 128 bytes of count 0, at 0x6001af80 -> expected a+0 holds 00 00 00 00 00 00 00 00 08 09 0a 0b 0c 0d 0e 0f; got a+0 holds 57 57 57 57 57 57 57 57 08 09 0a 0b 0c 0d 0e 0f
; cause: An address with a negated index and a scaled one that the stored value shares gets an operand that is no register.
; report: none found
; found: fuzzing
; confirmed: llc crashes if it prints the same code as assembly
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, i64 %x, i64 %x2) {
entry:
  %lshr = lshr i64 %x, 16
  %shl = shl i64 %lshr, 1
  %lshr2 = lshr i64 %x2, 16
  %shl2 = shl i64 %lshr2, 1
  %sub = sub i64 0, %shl
  %gep = getelementptr i8, ptr %p, i64 %sub
  %gep2 = getelementptr i8, ptr %gep, i64 %shl2
  store i64 %shl2, ptr %gep2, align 1
  ret void
}
