; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64d < %s
; component: rvv
; kind: wrong
; bad: 20 21 22
; good: 19
; finding: llvm-wrong: wrong code for a split vector.compress
; witness: %in=&a[0], %out=&b[0], %m=<false, false, false, false, false, false, false, false, false, true, false, true, ...>; a: 1024 bytes, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f ...; b: 1024 bytes, VLEN=128 -> expected b+0 holds 48 49 4a 4b 4c 4d 4e 4f 58 59 5a 5b 5c 5d 5e 5f; got b+0 holds 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
; cause: A vector.compress that is too long for a register group merges its pass-through under the original mask, not past the count of active lanes.
; report: llvm/llvm-project#215772
; found: fuzzing
; confirmed: the assembly reloads the packed lanes with vle64.v masked by m

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out, <32 x i1> %m) #0 {
  %a = load <32 x i64>, ptr %in, align 8
  %v = call <32 x i64> @llvm.experimental.vector.compress.v32i64(<32 x i64> %a, <32 x i1> %m, <32 x i64> zeroinitializer)
  store <32 x i64> %v, ptr %out, align 8
  ret void
}

declare <32 x i64> @llvm.experimental.vector.compress.v32i64(<32 x i64>, <32 x i1>, <32 x i64>)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
