; format: 1
; RUN: opt -passes=attributor-cgscc -S -attributor-manifest-internal -attributor-annotate-decl-cs < %s
; component: optimizer
; kind: wrong
; bad: 15 16 17 18 19 20 21 22
; good: 13 14
; finding: llvm-wrong: new undefined behaviour: a pointer is not as dereferenceable as promised in attributor-cgscc ;; alloca call getelementptr
; pass: attributor-cgscc
; defuse: shows code
; defuse: hide constant in getelementptr
; defuse: avoid call
; defuse: gate attributor-cgscc
; witness: no arguments -> expected it returns; got a pointer is not as dereferenceable as promised
; cause: A pointer below an alloca is given the alloca's dereferenceable bytes.
; report: none found
; found: seeds
; confirmed: the output has dereferenceable_or_null(4) on the byte before the slot
; since: 2026-12-31

define void @f() {
entry:
  %alloca = alloca i32
  %gep = getelementptr i8, ptr %alloca, i64 -1
  call void @bar(ptr %gep)
  ret void
}

declare void @bar(ptr)
