; format: 1
; RUN: opt -passes=attributor-cgscc -S -attributor-manifest-internal -attributor-annotate-decl-cs < %s
; component: optimizer
; passes: attributor-cgscc
; flags: -attributor-manifest-internal -attributor-annotate-decl-cs
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: poison or undef where noundef is promised in attributor-cgscc ;; and getelementptr
; pass: attributor-cgscc
; defuse: shows code
; defuse: define argument
; defuse: tame and
; defuse: hide and in getelementptr
; defuse: hide argument in and
; defuse: gate attributor-cgscc
; witness: %x=poison; @g: noise 1522 -> expected it returns; got poison or undef where noundef is promised
; bug: attributor-noundef-of-poison-operand

@g = global [2 x i1] zeroinitializer

define ptr @f(i8 %x) {
entry:
  %and = and i8 %x, 0
  %gep = getelementptr [2 x i1], ptr @g, i8 0, i8 %and
  ret ptr %gep
}
