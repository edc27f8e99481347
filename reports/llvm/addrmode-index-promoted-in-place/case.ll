; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-unknown-linux-gnu < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: register of the mode zero-extended in place
; witness: %n=0x851a4a9a, %c=true -> expected a call report(0x55552a349576); got a call report(0x55562a349576)
; cause: The mode holds a narrow index, which a gep sign-extends; promoting its zext then widens that same value in place, with zeros.
; report: none found
; found: fuzzing
; confirmed: llc -O0 and llc -O2 give different results when run natively

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@g = dso_local global [512 x i8] zeroinitializer

declare void @report(ptr) #0

define void @f(i32 %n, i1 %c) {
entry:
  %k = or i32 %n, 1
  %wide = zext i32 %k to i64
  %mid = getelementptr i8, ptr @g, i32 %k
  %a = getelementptr i8, ptr %mid, i64 %wide
  br i1 %c, label %use, label %no

use:
  call void @report(ptr %a)
  ret void

no:
  ret void
}

attributes #0 = { cold }
