; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -O3 < %s
; component: mve
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fdiv fptosi sitofp
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide sitofp in vector/fdiv
; defuse: hide constant in vector/fdiv
; defuse: avoid vector/fdiv
; defuse: avoid vector/fptosi
; defuse: gate required
; witness: %x=<0, -2, -25, 30160, -7099, 12, 12, 32766>, %p=&a[0]; a: 16 bytes of count 0 -> expected a+0 holds 00 00 ff 0f fe 0f 5d 07 44 0e 00 00 00 00 ff 07; got a+0 holds 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
; bug: fixed-point-drops-conversion

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(<8 x i16> %x, ptr %p) #0 {
entry:
  %uitofp = uitofp <8 x i16> %x to <8 x float>
  %fdiv = fdiv <8 x float> %uitofp, splat (float 1.600000e+01)
  %fptoui = fptoui <8 x float> %fdiv to <8 x i16>
  %bitcast = bitcast <8 x i16> %fptoui to <16 x i8>
  store <16 x i8> %bitcast, ptr %p, align 1
  ret void
}

attributes #0 = { "target-features"="+mve.fp" }
