; format: 1
; RUN: opt -passes=attributor-cgscc -S -attributor-enable-call-site-specific-deduction=true -attributor-manifest-internal -attributor-annotate-decl-cs < %s
; component: optimizer
; passes: attributor-cgscc
; flags: -attributor-enable-call-site-specific-deduction=true -attributor-manifest-internal -attributor-annotate-decl-cs
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: unreachable is reached in attributor-cgscc ;; select
; pass: attributor-cgscc
; defuse: shows code
; defuse: hide constant in select
; defuse: avoid select
; defuse: gate attributor-cgscc
; witness: no arguments -> expected it returns; got unreachable is reached
; bug: attributor-select-on-undef-unreachable

define i8 @f() {
entry:
  %select = select i1 undef, i8 0, i8 0
  ret i8 %select
}
