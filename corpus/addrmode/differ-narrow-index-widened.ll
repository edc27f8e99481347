; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=armv7a-linux-gnueabihf -addr-sink-using-gep=0 -cgpp-huge-func=0 < %s
; component: addrmode
; flags: -addr-sink-using-gep=0 -cgpp-huge-func=0
; kind: differ
; bad: 22
; finding: differ: Go avoids an unsound rule of LLVM
; cause: the base of the address in `store i8 0, ptr %gep, align 1`
; acknowledged: Unsound step: LLVM redoes a narrow add at pointer width, where it no longer wraps.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-linux-gnueabihf"

define void @f(ptr %p) {
entry:
  %add = add i8 0, 1
  %gep = getelementptr i8, ptr %p, i8 %add
  br label %exit

exit:
  store i8 0, ptr %gep, align 1
  ret void
}
