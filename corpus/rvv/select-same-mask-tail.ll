; format: 1
; RUN: llc < %s
; component: rvv
; kind: wrong
; bad: 20
; good: 16 17 18 19 21 22
; finding: llvm-wrong: select under the mask of a VP load loses its tail
; witness: m all false -> 9 in every lane; LLVM leaves lanes 1 to 3 agnostic
; cause: A select is merged into a load with the same mask and a shorter length, whose tail is agnostic.
; report: llvm/llvm-project#149720
; found: fuzzing
; confirmed: the assembly loads over the nines at a length of 1 with ta

target triple = "riscv64-unknown-linux-gnu"

define <4 x i8> @f(ptr %in, <4 x i1> %m) #0 {
  %v = call <4 x i8> @llvm.vp.load.v4i8.p0(ptr align 1 %in, <4 x i1> %m, i32 1)
  %r = select <4 x i1> %m, <4 x i8> %v, <4 x i8> splat (i8 9)
  ret <4 x i8> %r
}

declare <4 x i8> @llvm.vp.load.v4i8.p0(ptr, <4 x i1>, i32)

attributes #0 = { nounwind vscale_range(2,1024) "target-features"="+m,+f,+d,+v" }
