; format: 1
; RUN: llc < %s
; component: rvv
; kind: wrong
; bad: 20 21 22
; good: 19
; finding: llvm-wrong: wrong code for a split vector.compress
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid vector/vector.compress
; defuse: gate required
; witness: in[i]=i, only lane 1 of m set -> out[0] is in[1]; LLVM gives 0
; cause: A vector.compress that is too long for a register group merges its pass-through under the original mask, not past the count of active lanes.
; report: llvm/llvm-project#215772
; found: fuzzing
; confirmed: the assembly reloads the packed lanes with vle64.v masked by m

target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out, <32 x i1> %m) #0 {
  %a = load <32 x i64>, ptr %in, align 8
  %v = call <32 x i64> @llvm.experimental.vector.compress.v32i64(<32 x i64> %a, <32 x i1> %m, <32 x i64> zeroinitializer)
  store <32 x i64> %v, ptr %out, align 8
  ret void
}

declare <32 x i64> @llvm.experimental.vector.compress.v32i64(<32 x i64>, <32 x i1>, <32 x i64>)

attributes #0 = { nounwind vscale_range(2,1024) "target-features"="+m,+f,+d,+v" }
