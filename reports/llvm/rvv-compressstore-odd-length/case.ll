; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64d < %s
; component: rvv
; kind: wrong
; bad: 21 22
; good: 15 16 17 18 19 20
; finding: llvm-wrong: wrong machine code ;; odd-compress
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: rule rvv hazard-odd-compress
; defuse: gate required
; witness: %in=&a[0], %out=&b[0], %bits=0xfffffadfa5796bc2; a: 128 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09, at 0x6001af80; b: 128 bytes of count 64, at 0x60035f80 -> expected b+0 holds 02 03 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f; got b+0 holds 40 41 02 03 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f
; cause: Widening a non-power-of-two compressing store turns it into an ordinary VP store, so the lanes are not packed.
; report: llvm/llvm-project#193277
; found: given
; confirmed: the assembly is one masked vse16.v, with no vcompress

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out, i64 %bits) #0 {
  %x = load <5 x i16>, ptr %in, align 2
  %b = trunc i64 %bits to i5
  %m = bitcast i5 %b to <5 x i1>
  call void @llvm.masked.compressstore.v5i16(<5 x i16> %x, ptr align 2 %out, <5 x i1> %m)
  ret void
}

declare void @llvm.masked.compressstore.v5i16(<5 x i16>, ptr, <5 x i1>)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
