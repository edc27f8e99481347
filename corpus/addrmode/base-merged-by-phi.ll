; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=thumbv7a-linux-gnueabihf -addr-sink-new-phis < %s
; component: addrmode
; flags: -addr-sink-new-phis
; kind: differ
; bad: 22
; finding: differ: the base differs: neither is cheaper
; cause: the base of the address in `store <4 x i8> zeroinitializer, ptr %select, align 1`
; acknowledged: Even: LLVM has made the select a branch, and so merges the bases by a phi.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64-i32:16-i64:16"
target triple = "thumbv7a-linux-gnueabihf"

define void @f(ptr %p, ptr %p2) #0 {
entry:
  %gep = getelementptr i16, ptr %p, i32 22
  %gep2 = getelementptr i16, ptr %p2, i32 22
  %select = select i1 false, ptr %gep, ptr %gep2, !prof !0
  store <4 x i8> zeroinitializer, ptr %select, align 1
  ret void
}

attributes #0 = { "target-cpu"="swift" }

!0 = !{!"branch_weights", i32 2000, i32 1}
