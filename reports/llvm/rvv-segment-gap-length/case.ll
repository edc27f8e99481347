; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64d < %s
; component: rvv
; kind: wrong
; bad: 22
; good: 16 17 18 19 20 21
; finding: llvm-wrong: wrong machine code in interleaved-access ;; masked.store shufflevector
; pass: interleaved-access
; defuse: shows code
; defuse: hide shufflevector in vector/masked.store
; defuse: hide constant in vector/masked.store
; defuse: avoid odd/vector/masked.store
; defuse: avoid odd/vector/shufflevector
; defuse: gate interleaved-access
; witness: %out=&a[128], %a=<-121, -116, 6, -12, -29, -60, 7, -43>, %b=<6, 40, -126, -8, 117, 6, 11, 7>; a: 256 bytes of faint 3653, at 0x6001af00 -> expected a+132 holds c4 00 02 01 01 03 00 00 00 03 00 00 00 00 00 00; got a+132 holds c4 00 06 07 01 03 00 00 00 03 00 00 00 00 00 00
; cause: When a mask leaves out the last field of each segment, the explicit length is divided by the number of fields that remain, not by the number in a segment.
; report: none found
; found: fuzzing
; confirmed: the assembly has vssseg2e8.v with a stride of 3 at a length of 3, where 6 lanes are 2 segments

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %out, <8 x i8> %a, <8 x i8> %b) #0 {
  %v = shufflevector <8 x i8> %a, <8 x i8> %b, <12 x i32> <i32 0, i32 4, i32 8, i32 1, i32 5, i32 9, i32 2, i32 6, i32 10, i32 3, i32 7, i32 11>
  call void @llvm.vp.store.v12i8.p0(<12 x i8> %v, ptr align 1 %out, <12 x i1> <i1 true, i1 true, i1 false, i1 true, i1 true, i1 false, i1 true, i1 true, i1 false, i1 true, i1 true, i1 false>, i32 6)
  ret void
}

declare void @llvm.vp.store.v12i8.p0(<12 x i8>, ptr, <12 x i1>, i32)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
