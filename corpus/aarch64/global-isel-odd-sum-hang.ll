; format: 1
; RUN: llc -filetype=obj -mtriple=aarch64-unknown-linux-gnu -O2 -global-isel < %s
; component: aarch64
; flags: -global-isel
; kind: crash
; bad: 22
; finding: llvm-crash: hang in Legalizer ;; vector.reduce.add zext
; pass: Legalizer
; defuse: shows hang
; defuse: vague-crash hang in Legalizer
; defuse: hide zext in vector/vector.reduce.add
; defuse: avoid odd/vector/vector.reduce.add
; defuse: gate selector
; bug: global-isel-odd-shuffle-hang

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i32 @f() {
entry:
  %zext = zext <12 x i1> zeroinitializer to <12 x i32>
  %call = call i32 @llvm.vector.reduce.add.v12i32(<12 x i32> %zext)
  ret i32 %call
}

declare i32 @llvm.vector.reduce.add.v12i32(<12 x i32>)
