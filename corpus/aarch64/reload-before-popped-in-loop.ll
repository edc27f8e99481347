; format: 1
; RUN: llc -mtriple=aarch64_be-unknown-linux-gnu -O0 < %s
; component: aarch64
; function: f
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: machine code faults
; pass: instruction selection, or a later pass that cannot be turned off
; bug: reload-before-popped-arguments
; defuse: shows code
; defuse: plain tailcc/call
; defuse: hide constant in br
; defuse: gate required
; witness: no arguments -> expected it returns; got it does not return
; found: fuzzing

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define void @f() {
entry:
  br label %loop

loop:
  %call = call swifttailcc i64 @f2(double 0.000000e+00, i32 0, i32 0, i32 0, i128 0, i32 0, i256 0, i32 0)
  br i1 true, label %exit, label %loop

exit:
  ret void
}

define swifttailcc i64 @f2(double %x, i32 %x2, i32 %x3, i32 %x4, i128 %x5, i32 %x6, i256 %x7, i32 %x8) {
entry:
  ret i64 0
}
