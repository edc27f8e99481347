; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-linux-gnu -addr-sink-new-phis -stress-cgp-ext-ld-promotion < %s
; component: addrmode
; flags: -addr-sink-new-phis -stress-cgp-ext-ld-promotion
; kind: differ
; bad: 22
; finding: differ: only LLVM sinks the address: LLVM is cheaper
; cause: the base of argument %gep2 in `call void @rarely.p0(ptr %gep2)`
; acknowledged: Model behind: LLVM widens a sum with undef and folds it, and Go leaves the address alone.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(ptr %p) {
entry:
  %gep = getelementptr i32, ptr %p, i8 0
  %add = add nsw i8 0, undef
  %sext = sext i8 %add to i64
  %gep2 = getelementptr i8, ptr %gep, i64 %sext
  br label %exit

exit:
  call void @rarely.p0(ptr %gep2)
  ret void
}

declare void @rarely.p0(ptr) #0

attributes #0 = { cold }
