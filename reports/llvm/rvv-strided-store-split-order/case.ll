; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64d < %s
; component: rvv
; kind: wrong
; bad: 16 17 18 19 20 21 22
; finding: llvm-wrong: split strided store writes overlapping lanes out of order
; witness: %in=&a[0], %out=&b[0]; a: 1024 bytes, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f ...; b: 128 bytes, VLEN=128 -> expected b+0 holds f8 f9 fa fb fc fd fe ff 48 49 4a 4b 4c 4d 4e 4f; got b+0 holds 78 79 7a 7b 7c 7d 7e 7f 48 49 4a 4b 4c 4d 4e 4f
; cause: The halves of a split strided store are left unordered, though lanes that overlap must be stored in order, as by vp.scatter.
; report: none found
; found: fuzzing
; confirmed: the assembly stores the high half first and the low half last

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out) #0 {
  %v = load <32 x i64>, ptr %in, align 8
  call void @llvm.experimental.vp.strided.store.v32i64.p0.i64(<32 x i64> %v, ptr align 8 %out, i64 0, <32 x i1> splat (i1 true), i32 32)
  ret void
}

declare void @llvm.experimental.vp.strided.store.v32i64.p0.i64(<32 x i64>, ptr, i64, <32 x i1>, i32)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
