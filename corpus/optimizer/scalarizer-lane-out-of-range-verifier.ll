; format: 1
; RUN: opt -passes='scalarizer<load-store>' -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: crash
; bad: 22
; finding: llvm-crash: SIGSEGV at raw_ostream::write in verify in scalarizer ;; extractelement
; pass: scalarizer
; defuse: shows crash
; defuse: vague-crash SIGSEGV at raw_ostream::write in verify
; defuse: tame vector/extractelement
; defuse: hide constant in vector/extractelement
; defuse: avoid odd/vector/extractelement
; defuse: gate scalarizer
; bug: scalarizer-lane-out-of-range

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i64 @optimizer_1220(<7 x i64> noundef %x0, ptr %out) #0 {
entry:
  %v1 = call <7 x i64> @llvm.ctpop.v7i64(<7 x i64> %x0)
  %v2 = call { <7 x i64>, <7 x i1> } @llvm.uadd.with.overflow.v7i64(<7 x i64> %v1, <7 x i64> %x0)
  %v3 = extractvalue { <7 x i64>, <7 x i1> } %v2, 0
  %v4 = extractelement <7 x i64> %v3, i32 11
  store i64 %v4, ptr %out, align 8
  ret i64 %v4
}

declare <7 x i64> @llvm.ctpop.v7i64(<7 x i64>)

declare { <7 x i64>, <7 x i1> } @llvm.uadd.with.overflow.v7i64(<7 x i64>, <7 x i64>)

attributes #0 = { "target-cpu"="znver4" nofree nosync }
