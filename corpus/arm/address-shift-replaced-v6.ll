; format: 1
; RUN: llc -mtriple=armv6-unknown-none-eabi < %s
; component: arm
; kind: wrong
; bad: 22
; finding: llvm-wrong: machine code faults ;; getelementptr lshr mul
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide mul in lshr
; defuse: hide lshr in getelementptr
; defuse: hide constant in lshr
; defuse: gate required
; witness: %x=1; @g: as defined, at 0x6c000080 -> expected it returns; got it faults at @g-1896 (it has 256 bytes)
; bug: address-shift-replaced

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv6-unknown-none-eabi"

@g = dso_local global [256 x i8] zeroinitializer, align 16

define void @f(i32 %x) {
entry:
  %mul = mul i32 %x, -1896
  %lshr = lshr i32 %mul, 26
  %gep = getelementptr inbounds i8, ptr @g, i32 %lshr
  store i32 0, ptr %gep, align 1
  ret void
}
