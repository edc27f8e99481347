; format: 1
; RUN: llc < %s
; component: arm
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: indexed access adds a hoisted constant that it should subtract
; pass: arm-isel
; defuse: shows code
; defuse: hide inttoptr in store
; defuse: hide argument in inttoptr
; defuse: hide argument in sub
; defuse: gate arm-isel
; witness: p -> returns p+4095; LLVM returns p-4095
; cause: Constant hoisting leaves a subtraction of a negative constant, and the indexed form takes every negative constant for an addition's.
; report: none found
; found: fuzzing
; confirmed: the assembly is str r1, [r0], #-4095

target triple = "armv7a-unknown-linux-gnueabihf"

define i32 @f(i32 %address) {
  %p = inttoptr i32 %address to ptr
  store i32 -4095, ptr %p, align 4
  %next = sub i32 %address, -4095
  ret i32 %next
}
