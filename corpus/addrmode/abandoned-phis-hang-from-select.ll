; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-linux-gnu -addr-sink-new-phis < %s
; component: addrmode
; flags: -addr-sink-new-phis
; kind: crash
; bad: 22
; finding: llvm-crash: hang in codegenprepare ;; getelementptr load select
; pass: codegenprepare
; defuse: shows hang
; defuse: vague-crash hang in codegenprepare
; defuse: hide select in select
; defuse: hide getelementptr in select
; defuse: hide select in vector/load
; defuse: gate codegenprepare
; bug: abandoned-phis-hang

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(ptr %p, i8 %x, ptr %p2) {
entry:
  %gep = getelementptr inbounds i8, ptr %p2, i8 %x
  %gep2 = getelementptr inbounds i8, ptr %p2, i8 %x
  %cmp = icmp ult i64 0, 0
  %select = select i1 false, ptr %gep, ptr %gep2, !prof !0
  %gep3 = getelementptr inbounds i8, ptr %p, i8 %x
  %select2 = select i1 %cmp, ptr %select, ptr %gep3
  %load = load <1 x i8>, ptr %select2, align 1
  ret void
}

!0 = !{!"branch_weights", i32 2000, i32 1}
