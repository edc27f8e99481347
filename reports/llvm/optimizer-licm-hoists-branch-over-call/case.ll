; format: 1
; RUN: opt -passes='require<opt-remark-emit>,loop-mssa(licm)' -S -licm-control-flow-hoisting=1 < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: branch on poison or undef in licm ;; getelementptr store
; pass: licm
; defuse: shows code
; defuse: define argument
; defuse: hide argument in getelementptr
; defuse: hide constant in getelementptr
; defuse: hide argument in br
; defuse: avoid store
; defuse: gate licm
; witness: %p=&a[0], %c=poison; a: 128 bytes of noise 18; @unknown.effect #1 does not return -> expected it gets to a call @unknown.effect(), which does not return; got branch on poison or undef
; cause: Under -licm-control-flow-hoisting, a branch is hoisted without a freeze over a call that need not return.
; report: none found
; found: seeds
; confirmed: the output branches before the loop
; since: 2026-12-31

define void @f(ptr %p, i1 %c) {
entry:
  br label %loop

loop:
  call void @unknown.effect()
  br i1 %c, label %bb, label %loop

bb:
  %gep = getelementptr i32, ptr %p, i64 0
  store i32 0, ptr %gep, align 4
  br label %loop
}

declare void @unknown.effect()
