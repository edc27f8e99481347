; format: 1
; RUN: llc < %s
; component: rvv
; kind: wrong
; bad: 17 18 19 20
; good: 16 21 22
; finding: llvm-wrong: interleaving store with a poison first lane starts wrongly
; witness: out[3] is lane 1 of b; LLVM gives lane 0 of a
; cause: A segment store takes the start of each field from the first segment of the shuffle mask, even where that is poison.
; report: none found
; found: fuzzing
; confirmed: the assembly fills the second field from a and never reads b

target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %out, <2 x i32> %a, <2 x i32> %b) #0 {
  %v = shufflevector <2 x i32> %a, <2 x i32> %b, <4 x i32> <i32 0, i32 poison, i32 1, i32 3>
  store <4 x i32> %v, ptr %out, align 4
  ret void
}

attributes #0 = { nounwind vscale_range(2,1024) "target-features"="+m,+f,+d,+v" }
