; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=armv7-linux-gnueabihf < %s
; component: scev
; kind: wrong
; bad: 22
; finding: llvm-wrong: poison flag of abs is put on a shared negation
; witness: %x=-128 -> expected it wraps with the operands [-1 -128]; got (-1 * %x)<nsw>
; cause: LLVM says (-1 * %x)<nsw> is <nsw> wherever its operands are defined, but it wraps with the operands [-1 -128].
; found: fuzzing

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7-linux-gnueabihf"

define void @f(i8 %x) {
entry:
  %call = call i8 @llvm.abs.i8(i8 %x, i1 true)
  ret void
}

declare i8 @llvm.abs.i8(i8, i1)
