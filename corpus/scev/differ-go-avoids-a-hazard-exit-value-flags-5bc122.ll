; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-linux-gnu < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: Go avoids a hazard: exit-value-flags
; cause: flags at %phi: LLVM says {%p,+,1}<nuw><%loop>, Go says {%p,+,1}<nw><%loop>; LLVM is more precise
; acknowledged: Unsound step: docs/scev.md lists the hazard.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(ptr %p) {
entry:
  br label %loop

loop:
  %phi = phi ptr [ %p, %entry ], [ %gep3, %bb ]
  %phi2 = phi i8 [ 0, %entry ], [ %add, %bb ]
  %add = add i8 1, %phi2
  br i1 true, label %exit, label %bb

bb:
  %load = load ptr, ptr %p, align 1
  %gep = getelementptr nuw i8, ptr %load, i8 %add
  call void @observe.p0(ptr noundef %gep)
  %gep2 = getelementptr i8, ptr %p, i8 %phi2
  %gep3 = getelementptr nuw i8, ptr %phi, i64 1
  br label %loop

exit:
  ret void
}

declare void @observe.p0(ptr) #0

attributes #0 = { nounwind willreturn }
