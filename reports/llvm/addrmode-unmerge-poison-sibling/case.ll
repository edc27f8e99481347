; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: a flag on getelementptr adds poison in codegenprepare ;; unmerge-keeps-flags
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode unmerge-keeps-flags
; defuse: gate codegenprepare
; witness: %p=&a[0], %c=false; a: 128 bytes of count 0, ptr a[0]=&b[0]; b: 256 bytes of count 64, b[1..]=41 -> expected it returns; got memory access through a poison or undef pointer
; cause: Unmerging geps across an indirectbr rebases one on an inbounds sibling that is poison on that path.
; report: none found
; found: fuzzing
; confirmed: the output loads through a gep of %far, which is inbounds and 100000 bytes past the object

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p, i1 %c) {
entry:
  %base = load ptr, ptr %p
  %far = getelementptr inbounds i8, ptr %base, i64 100000
  %to = select i1 %c, ptr blockaddress(@f, %big), ptr blockaddress(@f, %small)
  indirectbr ptr %to, [label %big, label %small]

big:
  call void @keep(ptr %far)
  ret i8 0

small:
  %near = getelementptr i8, ptr %base, i64 1
  %v = load i8, ptr %near
  ret i8 %v
}

declare void @keep(ptr)
