; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 15 16 17 18 19 20 21 22
; good: 13 14
; finding: llvm-wrong: wrong machine code ;; zero-call-used-regs
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: unset zero-call-used-regs
; defuse: gate required
; witness: no arguments -> expected the result is 0x0; got the result is 0xffffc000000000000000
; cause: To clear the x87 registers the epilogue pushes eight zeros on top of a result, which overflows the stack and loses it.
; report: llvm/llvm-project#211064
; found: fuzzing
; confirmed: the assembly has nine fldz in a row
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define x86_fp80 @f() #0 {
entry:
  ret x86_fp80 0xK00000000000000000000
}

attributes #0 = { "zero-call-used-regs"="all" }
