; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-linux-gnu -addr-sink-new-phis -cgpp-huge-func=0 < %s
; component: addrmode
; flags: -addr-sink-new-phis -cgpp-huge-func=0
; kind: differ
; bad: 22
; finding: differ: the index differs: LLVM is cheaper
; cause: the index of argument %gep2 in `call void @rarely.p0(ptr %gep2)`
; acknowledged: Model behind: LLVM's answer is the better one.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

define void @f(i64 %x) {
entry:
  %add = add i64 %x, %x
  %inttoptr = inttoptr i64 %add to ptr
  %add2 = add nsw i8 0, undef
  %sext = sext i8 %add2 to i64
  %gep = getelementptr i8, ptr %inttoptr, i64 %sext
  %gep2 = getelementptr i32, ptr %gep, i64 %sext
  br label %exit

exit:
  call void @rarely.p0(ptr %gep2)
  ret void
}

declare void @rarely.p0(ptr) #0

attributes #0 = { cold }
