; format: 1
; RUN: llc -mtriple=aarch64-unknown-linux-gnu -O0 < %s
; component: aarch64
; function: f
; kind: wrong
; bad: 22
; finding: llvm-wrong: machine code faults ;; store
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid odd/wide/store
; defuse: gate required
; witness: %p=&a[0]; a: 128 bytes of count 0, at 0x6001af80 -> expected it returns; got it faults
; bug: reload-before-popped-arguments
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %call = call swifttailcc i192 @f2(float 0.000000e+00, [1 x i32] zeroinitializer, i33 0, i64 0, i64 0, i64 0, i32 0, { i64, float } zeroinitializer, ptr %p, i64 0)
  store i192 0, ptr %p, align 16
  ret void
}

define swifttailcc i192 @f2(float %x, [1 x i32] %x2, i33 %x3, i64 %x4, i64 %x5, i64 %x6, i32 %x7, { i64, float } %x8, ptr %p, i64 %x9) #0 {
entry:
  ret i192 0
}

attributes #0 = { "target-features"="+sve,+dotprod,+i8mm" }
