; format: 1
; RUN: llc -mtriple=armv7a-unknown-linux-gnueabihf < %s
; component: arm
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code in arm-isel ;; ptrtoint sub
; pass: arm-isel
; bug: indexed-sub-of-hoisted-constant
; defuse: shows code
; defuse: hide ptrtoint in sub
; defuse: hide argument in ptrtoint
; defuse: hide constant in sub
; defuse: gate arm-isel
; witness: %p=&a[0]; a: 128 bytes of count 0 -> expected the result is 0x6001bf7f; got the result is 0x60019f81
; found: fuzzing

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define i32 @f(ptr %p) {
entry:
  %ptrtoint = ptrtoint ptr %p to i32
  %sub = sub i32 %ptrtoint, -4095
  store i32 -4095, ptr %p, align 4
  ret i32 %sub
}
