; format: 1
; RUN: opt -passes=attributor -S < %s
; component: optimizer
; passes: attributor
; kind: wrong
; bad: 22
; finding: llvm-wrong: new undefined behaviour: poison or undef where noundef is promised in attributor
; pass: attributor
; bug: attributor-noundef-despite-range
; defuse: shows code
; defuse: forget range
; defuse: gate attributor
; witness: no arguments -> expected it returns; got poison or undef where noundef is promised

define range(i32 1, -1) i32 @f() {
entry:
  ret i32 0
}
