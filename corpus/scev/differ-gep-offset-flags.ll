; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=aarch64-linux-gnu < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: Go avoids an unsound rule of LLVM
; cause: flags at %gep: LLVM says ((4 * (sext i8 %x to i64))<nuw><nsw> + %load)<nuw>, Go says ((4 * (sext i8 %x to i64))<nsw> + %load)<nuw>; LLVM is more precise
; acknowledged: Unsound step: LLVM flags the scaled index of an inbounds address wherever the index exists.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-linux-gnu"

define void @f(i8 %x, ptr %p) {
entry:
  br label %exit

exit:
  %load = load ptr, ptr %p, align 1
  %gep = getelementptr nuw i32, ptr %load, i8 %x
  call void @observe.p0(ptr noundef %gep)
  ret void
}

declare void @observe.p0(ptr) #0

attributes #0 = { nounwind willreturn }
