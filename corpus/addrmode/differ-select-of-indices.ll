; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=thumbv7a-linux-gnueabihf -addr-sink-using-gep=0 < %s
; component: addrmode
; flags: -addr-sink-using-gep=0
; kind: differ
; bad: 22
; finding: differ: only Go sinks the address: Go is cheaper
; cause: the base of the address in `store i8 0, ptr %select, align 1`
; acknowledged: Missed optimization: the two addresses of the select differ only in their index.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64-p:64:64"
target triple = "thumbv7a-linux-gnueabihf"

define void @f(ptr %p, i64 %x, i64 %x2) #0 {
entry:
  %gep = getelementptr float, ptr %p, i64 %x
  %gep2 = getelementptr float, ptr %p, i64 %x2
  %select = select i1 false, ptr %gep, ptr %gep2, !prof !0
  store i8 0, ptr %select, align 1
  ret void
}

attributes #0 = { "target-cpu"="cortex-a9" }

!0 = !{!"branch_weights", i32 2000, i32 1}
