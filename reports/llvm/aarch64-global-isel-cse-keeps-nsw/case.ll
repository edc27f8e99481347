; format: 1
; RUN: llc -O2 -global-isel -mtriple=aarch64-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 17 18 19 20 21 22
; good: 13 14 15 16
; finding: llvm-wrong: wrong machine code in peephole-opt ;; icmp select sub
; pass: peephole-opt
; defuse: shows code
; defuse: drop sub
; defuse: hide sub in select
; defuse: hide select in icmp
; defuse: gate selector
; witness: %x=0x803d5dc8ae22d408, %x2=0xf68c4b71647bdad -> expected the result is 0x1; got the result is 0x0
; cause: Two subtractions that differ only in nsw are merged and the survivor keeps the flag.
; report: llvm/llvm-project#90245
; found: given
; confirmed: the case and the witness were read against the LangRef, by a model
; since: 2026-12-31

target triple = "aarch64-linux-gnu"

define i1 @f(i64 %x, i64 %x2) {
entry:
  %sub = sub i64 %x, %x2
  %sub2 = sub nsw i64 %x, %x2
  %select = select i1 false, i64 %sub2, i64 %sub
  %cmp = icmp sgt i64 %select, 0
  ret i1 %cmp
}
