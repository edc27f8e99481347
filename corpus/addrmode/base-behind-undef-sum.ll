; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=x86_64-linux-gnu < %s
; component: addrmode
; kind: differ
; bad: 22
; finding: differ: the base differs: Go is cheaper
; cause: the base of argument %inttoptr in `call void asm sideeffect "", "*m"(ptr elementtype(i64) %inttoptr)`
; acknowledged: Even: the index adds undef, which Go takes for 0 and LLVM leaves in a register.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128-p:32:32"
target triple = "x86_64-linux-gnu"

define void @f(ptr %p) {
entry:
  %add = add nsw i8 1, undef
  %sext = sext i8 %add to i32
  %gep = getelementptr i8, ptr %p, i32 %sext
  %mul = mul i32 0, -1
  %ptrtoint = ptrtoint ptr %gep to i32
  %add2 = add i32 %ptrtoint, %mul
  %inttoptr = inttoptr i32 %add2 to ptr
  br label %exit

exit:
  call void asm sideeffect "", "*m"(ptr elementtype(i64) %inttoptr)
  ret void
}
