; format: 1
; RUN: llc -mtriple=armv7a-unknown-linux-gnueabihf < %s
; component: arm
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code in arm-isel ;; inttoptr store sub
; pass: arm-isel
; defuse: shows code
; defuse: hide inttoptr in store
; defuse: hide argument in inttoptr
; defuse: hide argument in sub
; defuse: gate arm-isel
; witness: %address=&a[0]; a: 128 bytes of count 0, exposed -> expected the result is 0x6001bf7f; got the result is 0x60019f81
; cause: Constant hoisting leaves a subtraction of a negative constant, and the indexed form takes every negative constant for an addition's.
; report: none found
; found: fuzzing
; confirmed: the assembly is str r1, [r0], #-4095

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define i32 @f(i32 %address) {
  %p = inttoptr i32 %address to ptr
  store i32 -4095, ptr %p, align 4
  %next = sub i32 %address, -4095
  ret i32 %next
}
