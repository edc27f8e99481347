; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=aarch64-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 22
; finding: llvm-wrong: a flag on icmp adds poison in codegenprepare ;; icmp select tune-cpu udiv
; pass: codegenprepare
; defuse: shows code
; defuse: unset tune-cpu
; defuse: hide udiv in select
; defuse: drop icmp
; defuse: avoid udiv
; defuse: gate codegenprepare
; witness: no arguments -> expected it returns; got branch on poison or undef
; bug: freeze-keeps-samesign

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-linux-gnu"

define void @f() #0 {
entry:
  %cmp = icmp samesign slt i8 -1, 0
  %udiv = udiv i8 0, 1
  %select = select i1 %cmp, i8 %udiv, i8 0
  ret void
}

attributes #0 = { "tune-cpu"="cortex-a57" }
