; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: gep rebased on a sibling that may be poison
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode unmerge-keeps-flags
; defuse: gate codegenprepare
; witness: *p=start of a 64-byte object c=false -> loads its byte 1; LLVM says poison address, so the load is UB
; cause: Unmerging geps across an indirectbr rebases one on an inbounds sibling that is poison on that path.
; report: none found
; found: fuzzing
; confirmed: the output loads through a gep of %far, which is inbounds and 100000 bytes past the object

target triple = "x86_64-unknown-linux-gnu"

declare void @keep(ptr)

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
