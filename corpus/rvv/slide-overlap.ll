; format: 1
; RUN: llc < %s
; component: rvv
; kind: wrong
; bad: 17
; good: 16 18 19 20 21 22
; finding: llvm-wrong: destination of a slide or permutation overlaps its source
; witness: any input with an active lane; the code traps
; cause: An undefined operand lets the register allocator give vslideup the same source and destination, which is a reserved encoding.
; report: llvm/llvm-project#65704
; found: fuzzing
; confirmed: the assembly has vslideup.vi v8, v8, 2

target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out, <33 x i1> %m) #0 {
  %v = call <33 x i16> @llvm.masked.expandload.v33i16(ptr align 2 %in, <33 x i1> %m, <33 x i16> poison)
  store <33 x i16> %v, ptr %out, align 2
  ret void
}

declare <33 x i16> @llvm.masked.expandload.v33i16(ptr, <33 x i1>, <33 x i16>)

attributes #0 = { nounwind vscale_range(1,1024) "target-features"="+m,+f,+d,+zve64x" }
