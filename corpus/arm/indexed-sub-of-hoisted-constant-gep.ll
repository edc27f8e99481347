; format: 1
; RUN: llc -mtriple=armv8a-unknown-none-eabi < %s
; component: arm
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code in consthoist ;; getelementptr sub
; pass: consthoist
; bug: indexed-sub-of-hoisted-constant
; defuse: shows code
; defuse: hide sub in getelementptr
; defuse: hide constant in sub
; defuse: hide argument in getelementptr
; defuse: gate consthoist
; witness: %p=&a[0]; a: 1024 bytes of count 0 -> expected a+1020 holds 00 6c 6d 6e; got a+1020 holds 6b 6c 6d 6e
; found: fuzzing

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv8a-unknown-none-eabi"

define void @f(ptr %p) {
entry:
  store i32 -1019, ptr %p, align 4
  %sub = sub i32 0, -1019
  %gep = getelementptr i8, ptr %p, i32 %sub
  %gep2 = getelementptr i8, ptr %gep, i32 1
  store i8 0, ptr %gep2, align 1
  ret void
}
