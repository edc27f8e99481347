; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code ;; masked.load zext
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide masked.load in vector/zext
; defuse: avoid vector/masked.load
; defuse: gate required
; witness: %p=&a[128], %q=&b[128], %x=<0x80000002, 0x8000000d, 0x938efe22, 0x7ffffff6>; a: 256 bytes of faint 752, a[131..]=00; b: 256 bytes of noise 3873, b[128..]=ab a6 ac 07 -> expected lane 0 of the result is 0xffab; got lane 0 of the result is 0xab
; cause: A sign extension within the register is folded into the masked load, and the pass-through is left as it was.
; report: none found
; found: fuzzing
; confirmed: the assembly loads the pass-through with vldrb.u32 and never extends its sign

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define <4 x i32> @f(ptr %p, ptr %q, <4 x i32> %x) #0 {
  %mask = icmp sgt <4 x i32> %x, zeroinitializer
  %rest = load <4 x i8>, ptr %q, align 4
  %bytes = call <4 x i8> @llvm.masked.load.v4i8.p0(ptr align 1 %p, <4 x i1> %mask, <4 x i8> %rest)
  %halves = sext <4 x i8> %bytes to <4 x i16>
  %words = zext <4 x i16> %halves to <4 x i32>
  ret <4 x i32> %words
}

declare <4 x i8> @llvm.masked.load.v4i8.p0(ptr, <4 x i1>, <4 x i8>)

attributes #0 = { "target-features"="+mve" }
