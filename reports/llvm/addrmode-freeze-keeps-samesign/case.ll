; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 20 21 22
; good: 13 14 15 16 17 18 19
; finding: llvm-wrong: a flag on icmp adds poison in codegenprepare ;; freeze-keeps-samesign
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode freeze-keeps-samesign
; defuse: gate codegenprepare
; witness: %x=-1 -> expected any value; got poison
; cause: freeze(icmp samesign x, C) becomes icmp samesign (freeze x), C, which can still be poison.
; report: llvm/llvm-project#222309
; found: fuzzing
; confirmed: the output's compare keeps samesign, and the signs of -1 and 5 differ

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i1 @f(i32 %x) {
  %c = icmp samesign ult i32 %x, 5
  %frozen = freeze i1 %c
  ret i1 %frozen
}
