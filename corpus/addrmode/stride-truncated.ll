; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: gep stride truncated to 32 bits
; pass: codegenprepare
; defuse: shows code
; defuse: rule addrmode stride-truncated
; defuse: gate codegenprepare
; witness: i=1 c=true -> report(p+0x100000001); LLVM says report(p+1)
; cause: The stride of a gep's variable index is kept in 32 bits.
; report: none found
; found: fuzzing
; confirmed: llc -O0 and llc -O2 give different results when run natively

target triple = "x86_64-unknown-linux-gnu"

declare void @report(ptr) cold

define void @f(ptr %p, i64 %i, i1 %c) {
entry:
  %a = getelementptr [4294967297 x i8], ptr %p, i64 %i
  br i1 %c, label %use, label %no
use:
  call void @report(ptr %a)
  ret void
no:
  ret void
}
