; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-linux-gnu -cgpp-huge-func=0 < %s
; component: addrmode
; flags: -cgpp-huge-func=0
; kind: differ
; bad: 22
; finding: differ: Go declines an unsound step: index-width-ignored
; cause: the base of the address in `store i16 0, ptr %gep, align 1`

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128-p:64:64:64:32"
target triple = "x86_64-linux-gnu"

define void @f() {
entry:
  %inttoptr = inttoptr i64 -1 to ptr
  br label %exit

exit:
  %gep = getelementptr i8, ptr %inttoptr, i64 1
  store i16 0, ptr %gep, align 1
  ret void
}
