; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -O1 < %s
; component: mve
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: hang in ARM Instruction Selection ;; shufflevector zext
; pass: ARM Instruction Selection
; defuse: shows hang
; defuse: vague-crash hang in ARM Instruction Selection
; defuse: hide shufflevector in vector/zext
; defuse: gate required
; cause: Instruction selection never ends on a sign extension of a shuffle that takes the even lanes and one other.
; report: none found
; found: fuzzing
; confirmed: llc alone is still running after ten seconds

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p, <16 x i8> %x) #0 {
entry:
  %shuffle = shufflevector <16 x i8> zeroinitializer, <16 x i8> %x, <16 x i32> <i32 0, i32 2, i32 4, i32 6, i32 19, i32 10, i32 12, i32 14, i32 16, i32 18, i32 20, i32 22, i32 24, i32 26, i32 28, i32 30>
  %sext = sext <16 x i8> %shuffle to <16 x i16>
  store <16 x i16> %sext, ptr %p, align 4
  ret void
}

attributes #0 = { "target-features"="+mve" }
