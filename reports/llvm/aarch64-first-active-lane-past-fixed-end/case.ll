; format: 1
; RUN: llc -O3 -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 19 20 21 22
; good: 18
; finding: llvm-wrong: wrong machine code ;; cttz.elts
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid vector/cttz.elts
; defuse: gate required
; witness: no arguments -> expected the result is 0x8; got the result is 0x10
; cause: With SVE, cttz.elts of a fixed vector counts on to the end of the register if no lane is set.
; report: llvm/llvm-project#178644
; found: fuzzing
; confirmed: brkb runs under ptrue p1.b, and not under the ptrue vl8 of the compare
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i32 @f() #0 {
entry:
  %call = call i32 @llvm.experimental.cttz.elts.i32.v8i1(<8 x i1> zeroinitializer, i1 false)
  ret i32 %call
}

declare i32 @llvm.experimental.cttz.elts.i32.v8i1(<8 x i1>, i1)

attributes #0 = { "target-features"="+sve" }
