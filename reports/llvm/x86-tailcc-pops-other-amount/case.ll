; format: 1
; RUN: llc -O1 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; function: f
; kind: wrong
; bad: 18 19 20 21 22
; good: 13 14 15 16 17
; finding: llvm-wrong: machine code faults ;; call tailcc
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: plain tailcc/call
; defuse: gate required
; witness: no arguments -> expected it returns; got it faults
; cause: Under tailcc the caller and the callee disagree about how many bytes of wide arguments the callee pops.
; report: llvm/llvm-project#105223
; found: rediscovered
; confirmed: the caller reserves 280 bytes and frees 48, and the callee returns with retq $216

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f() {
entry:
  %call = call tailcc i256 @f2(i256 0, i256 0, i256 0, i256 0, i256 0, i256 0, i256 0, i128 0, i32 0)
  ret void
}

define tailcc i256 @f2(i256 %x, i256 %x2, i256 %x3, i256 %x4, i256 %x5, i256 %x6, i256 %x7, i128 %x8, i32 %x9) {
entry:
  ret i256 0
}
