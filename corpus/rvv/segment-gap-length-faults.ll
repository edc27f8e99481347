; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64d < %s
; component: rvv
; kind: wrong
; bad: 22
; finding: llvm-wrong: machine code faults in interleaved-access ;; masked.load shufflevector
; pass: interleaved-access
; defuse: shows code
; defuse: hide masked.load in vector/shufflevector
; defuse: hide constant in vector/masked.load
; defuse: avoid vector/masked.load
; defuse: gate interleaved-access
; witness: %p=&a[0]; a: 44 bytes of noise 2296, a[0..]=c3 5a 98 a1 ef 87 fb 2f 06 7f 58 46 2f ba b3 db f7 fb 3a 16 e4 db 5b 71 e8 de 0d c6 f5 84 95 7e a2 f2 92 3f d7 c4 f2 70 62 7f 58 a3, at 0x6001afd4 -> expected it returns; got it faults at a+48 (it has 44 bytes)
; bug: segment-gap-length

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %call = call <16 x i32> @llvm.vp.load.v16i32.p0(ptr align 4 %p, <16 x i1> <i1 true, i1 true, i1 true, i1 false, i1 true, i1 true, i1 true, i1 false, i1 true, i1 true, i1 true, i1 false, i1 true, i1 true, i1 true, i1 false>, i32 12)
  %shuffle = shufflevector <16 x i32> %call, <16 x i32> poison, <2 x i32> <i32 1, i32 5>
  store <2 x i32> %shuffle, ptr %p, align 4
  ret void
}

declare <16 x i32> @llvm.vp.load.v16i32.p0(ptr, <16 x i1>, i32)

attributes #0 = { "target-features"="+v" }
