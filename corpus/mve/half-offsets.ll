; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mattr=+mve < %s
; component: mve
; kind: crash
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-crash: offsets truncated to a floating-point type
; defuse: shows crash
; defuse: vague-crash LLVM cannot read its own output: vector element #_ is not of type 'half
; defuse: rule mve hazard-float-offsets
; defuse: gate optional
; witness: opt: LLVM cannot read its own output: vector element #1 is not of type 'half
; cause: Offsets truncated to a floating-point type. The offsets are truncated to the type of the data, which is no integer.
; report: none found
; found: fuzzing
; confirmed: opt rejects its own output when that is piped back in

target triple = "thumbv8.1m.main-unknown-none-eabi"

define void @f(ptr %p, ptr %out) "target-features"="+mve.fp" {
  %a = getelementptr half, ptr %p, <8 x i32> <i32 0, i32 3, i32 6, i32 9, i32 12, i32 15, i32 18, i32 21>
  %g = call <8 x half> @llvm.masked.gather.v8f16.v8p0(<8 x ptr> align 2 %a, <8 x i1> splat (i1 true), <8 x half> poison)
  store <8 x half> %g, ptr %out, align 2
  ret void
}
