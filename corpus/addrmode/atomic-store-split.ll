; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: atomic store split in two
; pass: codegenprepare
; defuse: shows code
; defuse: hide or in atomic/store
; defuse: hide shl in or
; defuse: hide bitcast in zext
; defuse: gate codegenprepare
; witness: any arguments -> one atomic store of 8 bytes; LLVM says two plain stores of 4
; cause: A store of an integer and a float packed into one word is split in two even if it is atomic.
; report: llvm/llvm-project#199592
; found: upstream
; confirmed: the output has two plain stores, and llc -O2 emits two 4-byte moves

target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, float %weight, i32 %tag) {
  %bits = bitcast float %weight to i32
  %low = zext i32 %bits to i64
  %wide = zext i32 %tag to i64
  %high = shl i64 %wide, 32
  %pair = or i64 %low, %high
  store atomic i64 %pair, ptr %p release, align 8
  ret void
}
