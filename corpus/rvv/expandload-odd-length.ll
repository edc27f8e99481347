; format: 1
; RUN: llc < %s
; component: rvv
; kind: wrong
; bad: 21 22
; good: 13 14 15 16 17 18 19 20
; finding: llvm-wrong: widened expanding load does not spread
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: rule rvv hazard-odd-expand
; defuse: gate required
; witness: in[i]=i, bits=6 -> out[1..2] are 00 01; LLVM gives 01 02
; cause: Widening a non-power-of-two expanding load with an undefined pass-through turns it into an ordinary masked VP load, so the elements are not spread.
; report: llvm/llvm-project#193294
; found: fuzzing
; confirmed: the assembly is one masked vle8.v, with no vcpop, viota or vrgather

target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out, i64 %bits) #0 {
  %b = trunc i64 %bits to i3
  %m = bitcast i3 %b to <3 x i1>
  %v = call <3 x i8> @llvm.masked.expandload.v3i8(ptr %in, <3 x i1> %m, <3 x i8> poison)
  store <3 x i8> %v, ptr %out, align 1
  ret void
}

declare <3 x i8> @llvm.masked.expandload.v3i8(ptr, <3 x i1>, <3 x i8>)

attributes #0 = { nounwind vscale_range(2,1024) "target-features"="+m,+f,+d,+v" }
