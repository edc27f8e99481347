; format: 1
; RUN: llc -O2 -global-isel -relocation-model=pic -code-model=large -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 20 21 22
; finding: llvm-wrong: machine code faults ;; fptosi
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid fptosi
; defuse: gate selector
; witness: no arguments -> expected it returns; got it faults at 0x158
; cause: Under the large code model with PIC, GlobalISel uses a constant's offset from the GOT as its address.
; report: none found
; found: fuzzing
; confirmed: the assembly loads from a bare @GOTOFF
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f() {
entry:
  %fptoui = fptoui float 0.000000e+00 to i8
  ret i8 %fptoui
}
