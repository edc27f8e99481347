; format: 1
; RUN: llc -mtriple=thumbv7a-unknown-none-eabi < %s
; component: arm
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code in if-converter ;; ashr lshr
; pass: if-converter
; defuse: shows code
; defuse: unset minsize
; defuse: hide constant in ashr
; defuse: hide constant in lshr
; defuse: gate if-converter
; witness: %c=false -> expected the result is 0x1; got the result is 0x0
; cause: Under minsize the if-converter leaves a flag-setting move ahead of the IT block that reads the flags of the branch.
; report: none found
; found: fuzzing
; confirmed: the assembly has movs between the test and it ne
; since: 2026-12-31

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv7a-unknown-none-eabi"

define i8 @f(i1 %c) #0 {
entry:
  br i1 %c, label %exit, label %exit2

exit:
  %ashr = ashr i8 0, 0
  ret i8 0

exit2:
  %lshr = lshr i8 0, 0
  ret i8 1
}

attributes #0 = { "target-cpu"="swift" minsize }
