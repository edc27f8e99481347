; format: 1
; RUN: llc < %s
; component: rvv
; kind: wrong
; bad: 13 14 15 16 17 18
; good: 19 20 21 22
; finding: llvm-wrong: variable lane of partial bytes is read from the stack
; witness: in holds 18 19 1a, i=0 -> 0x918; LLVM gives 0x1918
; cause: A variable lane is read from a packed copy on the stack as if the lanes were whole bytes.
; report: none found
; found: fuzzing
; confirmed: LLVM 13's assembly returns two whole bytes of the stack slot, with no mask

target triple = "riscv64-unknown-linux-gnu"

define i64 @f(ptr %in, i32 %i) #0 {
  %v = load <2 x i12>, ptr %in, align 8
  %lane = and i32 %i, 1
  %x = extractelement <2 x i12> %v, i32 %lane
  %r = zext i12 %x to i64
  ret i64 %r
}

attributes #0 = { nounwind "target-features"="+m" }
