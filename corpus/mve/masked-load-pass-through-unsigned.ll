; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -O1 < %s
; component: mve
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; masked.load sub uadd.sat
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide masked.load in vector/uadd.sat
; defuse: hide sub in vector/masked.load
; defuse: avoid vector/masked.load
; defuse: avoid vector/uadd.sat
; defuse: gate required
; witness: %x=<-8, 25, -1, -79, -39, 56, 16, -9>, %p=&a[0]; a: 128 bytes of count 0, a[0..]=00 -> expected lane 1 of the result is 0x1b; got lane 1 of the result is 0xff
; bug: masked-load-pass-through

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define <8 x i8> @f(<8 x i8> %x, ptr %p) #0 {
entry:
  %bitcast = bitcast i8 1 to <8 x i1>
  %sub = sub <8 x i8> %x, splat (i8 -1)
  %call = call <8 x i8> @llvm.masked.load.v8i8.p0(ptr align 1 %p, <8 x i1> %bitcast, <8 x i8> %sub)
  %call2 = call <8 x i8> @llvm.uadd.sat.v8i8(<8 x i8> %call, <8 x i8> splat (i8 1))
  ret <8 x i8> %call2
}

declare <8 x i8> @llvm.masked.load.v8i8.p0(ptr, <8 x i1>, <8 x i8>)

declare <8 x i8> @llvm.uadd.sat.v8i8(<8 x i8>, <8 x i8>)

attributes #0 = { "target-features"="+mve" }
