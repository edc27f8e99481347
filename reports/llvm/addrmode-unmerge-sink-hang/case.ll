; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=aarch64-unknown-linux-gnu < %s
; component: addrmode
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: hang in codegenprepare ;; unmerge-sink-cycle
; pass: codegenprepare
; defuse: shows hang
; defuse: vague-crash hang in codegenprepare
; defuse: rule addrmode unmerge-sink-cycle
; defuse: gate codegenprepare
; cause: GEP unmerging across an indirectbr and address sinking undo each other for ever.
; report: llvm/llvm-project#197684
; found: given
; confirmed: opt is still running when its CPU limit ends it

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i64 @f(i1 %c) {
entry:
  %buf = alloca [64 x i8], align 8
  %near = getelementptr i8, ptr %buf, i64 8
  %t = select i1 %c, ptr blockaddress(@f, %a), ptr blockaddress(@f, %b)
  indirectbr ptr %t, [label %a, label %b]

a:
  %n = ptrtoint ptr %near to i64
  ret i64 %n

b:
  %far = getelementptr i8, ptr %buf, i64 24
  store i64 9, ptr %far
  ret i64 1
}
