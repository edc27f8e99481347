; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-linux-gnu -cgpp-huge-func=0 -cgp-type-promotion-merge=0 < %s
; component: addrmode
; flags: -cgpp-huge-func=0 -cgp-type-promotion-merge=0
; kind: differ
; bad: 22
; finding: differ: the base differs: LLVM is cheaper
; cause: the base of argument %gep2 in `call void @rarely.p0(ptr %gep2)`
; acknowledged: Model behind: LLVM's answer is the better one.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(ptr %p) {
entry:
  %add = add nsw i8 0, undef
  %sext = sext i8 %add to i64
  %gep = getelementptr [4 x i8], ptr %p, i64 0, i64 %sext
  %gep2 = getelementptr float, ptr %gep, i64 %sext
  br label %exit

exit:
  call void @rarely.p0(ptr %gep2)
  ret void
}

declare void @rarely.p0(ptr) #0

attributes #0 = { cold }
