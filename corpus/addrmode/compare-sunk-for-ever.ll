; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: crash
; bad: 13 14 15 16
; good: 17 18 19 20 21 22
; finding: llvm-crash: compare sunk again for each abandoned select
; witness: none needed; LLVM says nothing: opt hangs
; cause: A select that merges two indices is left behind when the address cannot be sunk; its comparison is then sunk to it, which counts as a change, in every round.
; report: llvm/llvm-project#58538
; found: upstream
; confirmed: opt is still running when its CPU limit ends it

target triple = "x86_64-unknown-linux-gnu"

define i8 @f(ptr %p, i8 %n, i1 %c) {
entry:
  %small = icmp ult i8 %n, 3
  %mid = getelementptr i8, ptr %p, i64 8
  %twin = getelementptr i8, ptr %p, i64 8
  %back = getelementptr i8, ptr %twin, i1 %small
  br i1 %c, label %use, label %no
use:
  %a = select i1 %small, ptr %back, ptr %mid
  %v = load i8, ptr %a
  ret i8 %v
no:
  ret i8 0
}
