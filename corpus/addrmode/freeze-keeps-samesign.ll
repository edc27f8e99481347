; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 20 21 22
; good: 13 14 15 16 17 18 19
; finding: llvm-wrong: freeze moved above a compare that keeps samesign
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode freeze-keeps-samesign
; defuse: gate codegenprepare
; witness: x=-1 -> any i1; LLVM says poison
; cause: freeze(icmp samesign x, C) becomes icmp samesign (freeze x), C, which can still be poison.
; report: llvm/llvm-project#222309
; found: fuzzing
; confirmed: the output's compare keeps samesign, and the signs of -1 and 5 differ

target triple = "x86_64-unknown-linux-gnu"

define i1 @f(i32 %x) {
  %c = icmp samesign ult i32 %x, 5
  %frozen = freeze i1 %c
  ret i1 %frozen
}
