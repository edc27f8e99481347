; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: SIGSEGV at MCTargetStreamer::prettyPrintAsm in X86 Assembly Printer
; pass: X86 Assembly Printer
; defuse: shows crash
; defuse: crash SIGSEGV at MCTargetStreamer::prettyPrintAsm in X86 Assembly Printer
; cause: llc: SIGSEGV at MCTargetStreamer::prettyPrintAsm (in X86 Assembly Printer)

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
