; format: 1
; RUN: llc < %s
; component: arm
; kind: wrong
; bad: 13 14 15
; good: 16 17 18 19 20 21 22
; finding: llvm-wrong: rotations of an odd width merged by a wrong amount
; witness: x=1 -> 64; LLVM gives 256
; cause: Two opposite rotations are merged by a difference that wraps in the type of the amount, which only a width that is a power of two allows.
; report: llvm/llvm-project#59898
; found: upstream

target triple = "armv7a-unknown-linux-gnueabihf"

define i11 @f(i11 %x) {
  %right = call i11 @llvm.fshr.i11(i11 %x, i11 %x, i11 7)
  %left = call i11 @llvm.fshl.i11(i11 %right, i11 %right, i11 2)
  ret i11 %left
}

declare i11 @llvm.fshr.i11(i11, i11, i11)
declare i11 @llvm.fshl.i11(i11, i11, i11)
