; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64d < %s
; component: rvv
; kind: wrong
; bad: 21 22
; good: 13 14 15 16 17 18 19 20
; finding: llvm-wrong: wrong machine code ;; odd-expand
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: rule rvv hazard-odd-expand
; defuse: gate required
; witness: %in=&a[128], %out=&b[128], %bits=0xfc0000fffffffffe; a: 256 bytes of count 3189, a[128..]=b1 b2, at 0x6001af00; b: 256 bytes of noise 2903, at 0x60035f00 -> expected b+128 holds ?? b1 b2 f3 e1 86 2a be 3e af 1a 91 ea 6c 15 4a; got b+128 holds ff b2 b3 f3 e1 86 2a be 3e af 1a 91 ea 6c 15 4a
; cause: Widening a non-power-of-two expanding load with an undefined pass-through turns it into an ordinary masked VP load, so the elements are not spread.
; report: llvm/llvm-project#193294
; found: fuzzing
; confirmed: the assembly is one masked vle8.v, with no vcpop, viota or vrgather

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out, i64 %bits) #0 {
  %b = trunc i64 %bits to i3
  %m = bitcast i3 %b to <3 x i1>
  %v = call <3 x i8> @llvm.masked.expandload.v3i8(ptr %in, <3 x i1> %m, <3 x i8> poison)
  store <3 x i8> %v, ptr %out, align 1
  ret void
}

declare <3 x i8> @llvm.masked.expandload.v3i8(ptr, <3 x i1>, <3 x i8>)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
