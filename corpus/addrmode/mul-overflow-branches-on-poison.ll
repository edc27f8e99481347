; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: checked product expanded into a branch on poison
; pass: codegenprepare
; defuse: shows code
; defuse: avoid wide/smul.with.overflow
; defuse: gate codegenprepare
; witness: x=0 -> returns 0; LLVM says a branch on poison, which is UB
; cause: A wide umul.with.overflow is expanded into a branch on the high halves of its operands, which are not frozen.
; report: none found
; found: fuzzing
; confirmed: the output branches on bits of the sub nuw, which the LangRef makes poison for x=0

target triple = "aarch64-unknown-linux-gnu"

define i128 @f(i128 %x, i128 %y) {
  %less = sub nuw i128 %x, 1
  %both = call { i128, i1 } @llvm.umul.with.overflow.i128(i128 %less, i128 %y)
  %product = extractvalue { i128, i1 } %both, 0
  %none = icmp slt i128 %x, 1
  %r = select i1 %none, i128 0, i128 %product
  ret i128 %r
}

declare { i128, i1 } @llvm.umul.with.overflow.i128(i128, i128)
