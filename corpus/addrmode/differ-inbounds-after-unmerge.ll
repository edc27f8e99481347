; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-linux-gnu -cgp-split-large-offset-gep=0 < %s
; component: addrmode
; flags: -cgp-split-large-offset-gep=0
; kind: differ
; bad: 22
; finding: differ: the inbounds differs: LLVM is cheaper
; cause: the inbounds of the address in `store i16 0, ptr %gep, align 1`
; acknowledged: Model behind: LLVM keeps inbounds on a gep that it has rebased on its sibling, and Go does not.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128-ni:1"
target triple = "x86_64-linux-gnu"

define void @f(ptr %p) {
entry:
  %freeze = freeze ptr %p
  %gep = getelementptr inbounds i8, ptr %freeze, i64 1
  %gep2 = getelementptr inbounds i8, ptr %freeze, i64 -1
  call void @observe.p0(ptr %gep2)
  indirectbr ptr %p, [label %exit, label %exit2]

exit:
  store <3 x i32> zeroinitializer, ptr %gep2, align 1
  store i16 0, ptr %gep, align 1
  ret void

exit2:
  ret void
}

declare void @observe.p0(ptr) #0

attributes #0 = { nounwind willreturn }
