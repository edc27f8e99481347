; format: 1
; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s
; component: x86
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: machine code faults in x86-isel ;; call odd single vector
; pass: x86-isel
; defuse: shows code
; defuse: avoid single/odd/vector/call
; defuse: gate x86-isel
; witness: %x=8; @x86_12708.helper3 #1 returns 125 -> expected it returns; got it faults
; cause: After an alloca of dynamic size, a 32-byte vector is passed on the stack with an aligned move, though the stack is aligned only to 16.
; report: not searched
; found: fuzzing
; confirmed: the machine code was read, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i64 %x) #0 {
entry:
  %alloca = alloca i8, i64 %x, align 16
  %call = call i64 @x86_12708.helper3(double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, <1 x i1> zeroinitializer, double 0.000000e+00, <8 x float> zeroinitializer, i47 0, i1 false, float 0.000000e+00)
  ret void
}

declare i64 @x86_12708.helper3(double, double, double, double, double, double, double, <1 x i1>, double, <8 x float>, i47, i1, float) #1

attributes #0 = { "target-cpu"="x86-64-v3" }
attributes #1 = { "target-cpu"="x86-64-v3" nounwind uwtable noinline }
