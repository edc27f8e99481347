; format: 1
; RUN: opt -passes=attributor -S < %s
; component: optimizer
; passes: attributor
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: poison or undef where noundef is promised in attributor
; pass: attributor
; defuse: shows code
; defuse: gate attributor
; witness: no arguments -> expected it returns; got poison or undef where noundef is promised
; bug: attributor-noundef-despite-range

define range(i32 1, -1) i32 @f() {
entry:
  ret i32 0
}
