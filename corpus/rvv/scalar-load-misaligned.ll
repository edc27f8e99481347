; format: 1
; RUN: llc < %s
; component: rvv
; kind: wrong
; bad: 16 17 18 19 20 21 22
; finding: llvm-wrong: misaligned vector access keeps its element width
; pass: riscv-isel
; defuse: shows mir
; defuse: avoid single/vector/masked.gather
; defuse: gate riscv-isel
; witness: p is odd -> an access in bytes, or a scalar one; LLVM gives vle16.v
; cause: Where only scalar accesses may be misaligned, a misaligned gather of one lane is selected as a vector load of whole elements.
; report: none found
; found: fuzzing
; confirmed: the assembly has vle16.v on a pointer of alignment 1; without +unaligned-scalar-mem it loads bytes

target triple = "riscv64-unknown-linux-gnu"

define <1 x i16> @f(<1 x ptr> %p) #0 {
  %x = call <1 x i16> @llvm.masked.gather.v1i16.v1p0(<1 x ptr> align 1 %p, <1 x i1> splat (i1 true), <1 x i16> zeroinitializer)
  ret <1 x i16> %x
}

declare <1 x i16> @llvm.masked.gather.v1i16.v1p0(<1 x ptr>, <1 x i1>, <1 x i16>)

attributes #0 = { "target-features"="+v,+unaligned-scalar-mem" }
