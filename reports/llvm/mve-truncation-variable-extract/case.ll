; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabi -O3 -filetype=obj < %s
; component: mve
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: SIGSEGV at SelectionDAG::Combine in ARM Instruction Selection
; pass: ARM Instruction Selection
; defuse: shows crash
; defuse: crash SIGSEGV at SelectionDAG::Combine in ARM Instruction Selection
; cause: The combiner crashes on an extractelement with a variable index from a truncation of <16 x i16>.
; report: none found
; found: fuzzing
; confirmed: llc alone fails on it

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define void @f(<16 x i16> %x, i16 %x2, ptr %p) #0 {
entry:
  %trunc = trunc <16 x i16> %x to <16 x i8>
  %extract = extractelement <16 x i8> %trunc, i16 %x2
  %insert = insertelement <16 x i8> zeroinitializer, i8 %extract, i16 0
  store <16 x i8> %insert, ptr %p, align 1
  ret void
}

attributes #0 = { "target-features"="+mve.fp" }
