; format: 1
; RUN: llc -filetype=obj -mtriple=x86_64-unknown-linux-gnu -O2 < %s
; component: x86
; kind: crash
; bad: 22
; finding: llvm-crash: hang in CodeGen Prepare ;; bitcast load phi
; pass: CodeGen Prepare
; defuse: shows hang
; defuse: vague-crash hang in CodeGen Prepare
; defuse: hide bitcast in bitcast
; defuse: hide bitcast in phi
; defuse: hide load in bitcast
; defuse: gate codegenprepare
; bug: addrmode/phi-retyped-for-ever

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %load = load i8, ptr %p, align 1
  indirectbr ptr %p, [label %bb, label %bb2]

bb:
  %bitcast = bitcast i8 %load to i8
  %bitcast2 = bitcast i8 %bitcast to i8
  br label %exit

bb2:
  %bitcast3 = bitcast i8 %load to i8
  br label %exit

exit:
  %phi = phi i8 [ %bitcast2, %bb ], [ %bitcast3, %bb2 ]
  store i8 %phi, ptr %p, align 1
  ret void

exit2:
  ret void

exit3:
  ret void
}
