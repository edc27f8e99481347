; format: 1
; RUN: opt -passes=vector-combine -S -mtriple=x86_64-- < %s
; component: optimizer
; passes: vector-combine
; kind: crash
; bad: 22
; finding: llvm-crash: SIGABRT at VectorCombinePass::run in vector-combine ;; extractelement fadd
; pass: vector-combine
; defuse: shows crash
; defuse: vague-crash SIGABRT at VectorCombinePass::run in vector-combine
; defuse: tame vector/extractelement
; defuse: hide extractelement in fadd
; defuse: hide constant in vector/extractelement
; defuse: avoid fadd
; defuse: gate vector-combine
; bug: extract-pair-index-out-of-range

target triple = "x86_64--"

define void @f(<2 x float> %x) {
entry:
  %extract = extractelement <2 x float> %x, i32 1
  %extract2 = extractelement <2 x float> zeroinitializer, i32 32
  %fsub = fsub float %extract, %extract2
  ret void
}
