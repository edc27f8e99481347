; format: 1
; RUN: opt -passes=vector-combine -S -mtriple=x86_64-- < %s
; component: optimizer
; passes: vector-combine
; kind: crash
; bad: 22
; finding: llvm-crash: SIGSEGV at processShuffleMasks in vector-combine
; pass: vector-combine
; defuse: shows crash
; defuse: crash SIGSEGV at processShuffleMasks in vector-combine
; bug: extract-pair-index-out-of-range

target triple = "x86_64--"

define void @f() {
entry:
  %extract = extractelement <16 x float> zeroinitializer, i32 0
  %extract2 = extractelement <16 x float> zeroinitializer, i32 -3
  %fmul = fmul float %extract, %extract2
  ret void
}
