; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17
; good: 18 19 20 21 22
; finding: llvm-wrong: flags kept on an operation that a branch now compares with zero
; witness: n=0 -> returns 0; LLVM says a branch on poison, which is UB
; cause: A sub that only one side of a branch computes is hoisted so that the branch can compare it with zero, and keeps its nuw.
; report: llvm/llvm-project#90380
; found: upstream
; confirmed: the output branches on sub nuw %n, 5 for every %n

target triple = "armv7a-unknown-linux-gnueabihf"

define i32 @f(i32 %n) {
entry:
  %five = icmp ne i32 %n, 5
  br i1 %five, label %other, label %same
other:
  ret i32 0
same:
  %rest = sub nuw i32 %n, 5
  ret i32 %rest
}
