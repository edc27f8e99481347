; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: block address moved by the expansion of a checked product
; pass: codegenprepare
; defuse: shows code
; defuse: avoid wide/smul.with.overflow
; defuse: gate codegenprepare
; witness: x=0 y=0 c=true -> returns false; LLVM says an indirectbr to a block that it does not list, which is UB
; cause: Expanding a wide umul.with.overflow splits its block so that a blockaddress names the second half, while the indirectbr still lists the first.
; report: none found
; found: fuzzing
; confirmed: in the output the blockaddress names %overflow.res, which is not among the targets of the indirectbr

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
