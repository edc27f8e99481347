; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=aarch64-linux-gnu < %s
; component: addrmode
; kind: differ
; bad: 22
; finding: differ: the index differs: neither is cheaper
; cause: the index of argument %inttoptr in `call void @rarely.p0(ptr %inttoptr)`
; acknowledged: Even: the index adds undef, which Go takes for 0 and LLVM leaves in a register.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-linux-gnu"

define void @f(ptr %p) {
entry:
  %add = add nuw i8 1, undef
  %zext = zext i8 %add to i64
  %trunc = trunc i64 %zext to i8
  %zext2 = zext i8 %trunc to i64
  %gep = getelementptr i8, ptr %p, i64 %zext2
  %ptrtoint = ptrtoint ptr %gep to i64
  %inttoptr = inttoptr i64 %ptrtoint to ptr
  br label %exit

exit:
  call void @rarely.p0(ptr %inttoptr)
  ret void
}

declare void @rarely.p0(ptr) #0

attributes #0 = { cold }
