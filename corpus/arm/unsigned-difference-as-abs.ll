; format: 1
; RUN: llc -O3 < %s
; component: arm
; kind: wrong
; bad: 20 21 22
; good: 13 14 15 16 17 18 19
; finding: llvm-wrong: unsigned difference taken for the absolute value of a signed one
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide lshr in sub
; defuse: hide sub in select
; defuse: hide add in select
; defuse: gate required
; witness: x=0 -> 0x80000001; LLVM gives 0x7fffffff
; cause: An unsigned absolute difference becomes the absolute value of a signed one, although one operand has its top bit set.
; report: none found
; found: fuzzing
; confirmed: the assembly subtracts and then negates a negative result with rsbmi

target triple = "thumbv7m-unknown-none-eabi"

define i32 @f(i32 %x) {
  %low = lshr i32 %x, 7
  %below = icmp ult i32 %low, -2147483647
  %up = sub i32 -2147483647, %low
  %down = sub i32 %low, -2147483647
  %distance = select i1 %below, i32 %up, i32 %down
  ret i32 %distance
}
