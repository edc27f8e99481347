; format: 1
; RUN: llc -O1 -mtriple=aarch64_be-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fptosi; avoid required vector
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid vector/fptosi
; defuse: gate required
; witness: %p=&a[0], %x=<75.59396965329073, -0.913170633243113, 1.5, -370.7132950778982, 3.665381576259154e-33, -30.272708136540643, 2.2250738585072014e-308, -3.657252934659628>; a: 18 bytes of count 0, at 0x6001afee -> expected a+0 holds 00 4b 00 00 00 01 fe 8e 00 00 ff e2 00 00 ff fd; got a+0 holds 00 00 00 00 00 00 ff ff 00 00 ff ff 00 00 ff ff
; bug: big-endian-table-of-conversion

target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define void @f(ptr %p, <8 x double> %x) {
entry:
  %fptosi = fptosi <8 x double> %x to <8 x i16>
  store <8 x i16> %fptosi, ptr %p, align 2
  ret void
}
