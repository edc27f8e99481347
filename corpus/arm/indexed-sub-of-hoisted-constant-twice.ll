; format: 1
; RUN: llc -mtriple=armv6-unknown-none-eabi < %s
; component: arm
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code in consthoist ;; inttoptr store sub
; pass: consthoist
; bug: indexed-sub-of-hoisted-constant
; defuse: shows code
; defuse: hide sub in inttoptr
; defuse: hide inttoptr in store
; defuse: hide constant in sub
; defuse: gate consthoist
; witness: %p=&a[0], %x=&b[0]; a: 128 bytes of count 0; b: 3072 bytes of count 64, exposed -> expected a+0 holds fb 57 03 60 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f; got a+0 holds 05 50 03 60 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f
; found: fuzzing

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv6-unknown-none-eabi"

define void @f(ptr %p, i32 %x) {
entry:
  store i32 -1019, ptr %p, align 4
  %sub = sub i32 %x, -1019
  %inttoptr = inttoptr i32 %sub to ptr
  store i32 0, ptr %inttoptr, align 1
  %ptrtoint = ptrtoint ptr %inttoptr to i32
  store i32 %ptrtoint, ptr %p, align 4
  ret void
}
