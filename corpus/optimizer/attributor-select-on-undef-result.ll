; format: 1
; RUN: opt -passes=attributor -S < %s
; component: optimizer
; passes: attributor
; function: f
; kind: wrong
; bad: 22
; finding: llvm-wrong: a value with undef is less defined in attributor ;; load select
; pass: attributor
; defuse: shows code
; defuse: hide argument in load
; defuse: avoid select
; defuse: gate attributor
; witness: %p=&a[0]; a: 8 bytes of count 0, i32 a[0]=1 -> expected 0x0 with any bits in 0x1; got undef
; bug: attributor-select-on-undef-unreachable

define i32 @f(ptr %p) {
entry:
  %call = call i32 @f2(ptr %p)
  %cmp = icmp ne i32 %call, undef
  %select = select i1 %cmp, i32 %call, i32 0
  ret i32 %select
}

define i32 @f2(ptr %p) {
entry:
  %load = load i32, ptr %p
  ret i32 %load
}
