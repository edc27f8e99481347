; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=aarch64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: new undefined behaviour: indirectbr to an address that is none of its targets in codegenprepare ;; smul.with.overflow
; pass: codegenprepare
; defuse: shows code
; defuse: avoid smul.with.overflow
; defuse: gate codegenprepare
; witness: %x=0xc8914f6f5abaea64fae80972e2d4a382, %y=0x6ddc535cfa5d324cf458c46b951da051, %c=true -> expected it returns; got indirectbr to an address that is none of its targets
; cause: Expanding a wide umul.with.overflow splits its block so that a blockaddress names the second half, while the indirectbr still lists the first.
; report: none found
; found: fuzzing
; confirmed: in the output the blockaddress names %overflow.res, which is not among the targets of the indirectbr

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i1 @f(i128 %x, i128 %y, i1 %c) {
entry:
  %to = select i1 %c, ptr blockaddress(@f, %multiply), ptr blockaddress(@f, %skip)
  indirectbr ptr %to, [label %multiply, label %skip]

multiply:
  %both = call { i128, i1 } @llvm.umul.with.overflow.i128(i128 %x, i128 %y)
  %overflow = extractvalue { i128, i1 } %both, 1
  ret i1 %overflow

skip:
  ret i1 false
}

declare { i128, i1 } @llvm.umul.with.overflow.i128(i128, i128)
