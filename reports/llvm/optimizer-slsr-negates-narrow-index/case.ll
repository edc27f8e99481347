; format: 1
; RUN: opt -passes=slsr -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: value changed in slsr ;; call getelementptr
; pass: slsr
; defuse: shows code
; defuse: hide argument in getelementptr
; defuse: hide constant in getelementptr
; defuse: avoid call
; defuse: gate slsr
; witness: %x=-128; @g: count 749; @observe.p0 #1 sets @g[0..]=83, returns -> expected a call @observe.p0(&@g[-128]); got a call @observe.p0(&@g[-384])
; cause: slsr negates a narrow gep index in its own type, where the least value stays negative.
; report: perhaps llvm/llvm-project#204278
; found: fuzzing
; confirmed: the case and the witness were read against the LangRef, by a model

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@g = global [512 x i8] zeroinitializer

define void @f(i8 %x) {
entry:
  %gep = getelementptr i16, ptr @g, i8 %x
  %gep2 = getelementptr i8, ptr @g, i8 %x
  call void @observe.p0(ptr %gep2)
  ret void
}

declare void @observe.p0(ptr) #0

attributes #0 = { nounwind willreturn }
