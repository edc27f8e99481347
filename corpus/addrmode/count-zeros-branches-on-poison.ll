; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 13 14
; good: 15 16 17 18 19 20 21 22
; finding: llvm-wrong: count of zeros guarded by a branch on poison
; witness: n=-1 -> returns 0; LLVM says a branch on poison, which is UB
; cause: A cttz gets a branch round it for zero, and its operand is not frozen.
; report: none found
; found: review
; confirmed: the output branches on a comparison of the shl nuw; from LLVM 15 on it is frozen first

target triple = "x86_64-unknown-linux-gnu"

declare i32 @llvm.cttz.i32(i32, i1)

define i32 @f(i32 %n) {
  %next = shl nuw i32 %n, 4
  %zeros = call i32 @llvm.cttz.i32(i32 %next, i1 false)
  %last = icmp ugt i32 %n, 1000
  %r = select i1 %last, i32 0, i32 %zeros
  ret i32 %r
}
