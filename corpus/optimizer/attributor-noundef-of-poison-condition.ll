; format: 1
; RUN: opt -passes=attributor-cgscc -S -attributor-enable-call-site-specific-deduction=true -attributor-manifest-internal -attributor-annotate-decl-cs < %s
; component: optimizer
; passes: attributor-cgscc
; flags: -attributor-enable-call-site-specific-deduction=true -attributor-manifest-internal -attributor-annotate-decl-cs
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: poison or undef where noundef is promised in attributor-cgscc ;; select
; pass: attributor-cgscc
; defuse: shows code
; defuse: define argument
; defuse: avoid select
; defuse: gate attributor-cgscc
; witness: %c=poison -> expected it returns; got poison or undef where noundef is promised
; bug: attributor-noundef-of-poison-operand

define i8 @f(i1 %c) {
entry:
  %select = select i1 %c, i8 1, i8 0
  ret i8 %select
}
