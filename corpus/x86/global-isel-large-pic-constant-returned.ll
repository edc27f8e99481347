; format: 1
; RUN: llc -O3 -global-isel -relocation-model=pic -code-model=large -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 22
; finding: llvm-wrong: machine code faults
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: gate selector
; witness: no arguments -> expected it returns; got it faults at 0x158
; bug: global-isel-large-pic-constant

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define float @f() {
entry:
  ret float 0.000000e+00
}
