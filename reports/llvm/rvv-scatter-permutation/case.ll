; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64d < %s
; component: rvv
; kind: wrong
; bad: 18 19 20 21 22
; good: 15 16 17
; finding: llvm-wrong: wrong machine code ;; scatter-cycle
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: rule rvv hazard-scatter-cycle
; defuse: gate required
; witness: %in=&a[0], %out=&b[0]; a: 4 bytes of count 0, a[0..]=00 01 02 03, at 0x6001affc; b: 4 bytes of count 64, at 0x60035ffc -> expected b+0 holds 03 00 01 02; got b+0 holds 01 02 03 00
; cause: A scatter whose constant indices permute the lanes becomes a shuffle and a plain store, but the shuffle applies the permutation rather than its inverse.
; report: none found
; found: given
; confirmed: the assembly rotates the lanes down by one, where the offsets rotate them up

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out) #0 {
  %x = load <4 x i8>, ptr %in, align 1
  %p = getelementptr i8, ptr %out, <4 x i64> <i64 1, i64 2, i64 3, i64 0>
  call void @llvm.masked.scatter.v4i8.v4p0(<4 x i8> %x, <4 x ptr> align 1 %p, <4 x i1> <i1 true, i1 true, i1 true, i1 true>)
  ret void
}

declare void @llvm.masked.scatter.v4i8.v4p0(<4 x i8>, <4 x ptr>, <4 x i1>)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
