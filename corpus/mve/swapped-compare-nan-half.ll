; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabi -O3 < %s
; component: mve
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code ;; fcmp masked.scatter
; pass: instruction selection, or a later pass that cannot be turned off
; bug: swapped-compare-nan
; defuse: shows code
; defuse: allow nnan
; defuse: hide constant in half/vector/fcmp
; defuse: avoid half/vector/masked.scatter
; defuse: avoid half/vector/fcmp
; defuse: gate required
; witness: %p=<&a[0], &a[80], &a[48], &a[24]>, %x=<-0, bits 0xfffa, 0.5, -0.012023926>; a: 82 bytes of noise 3959 -> expected a+80 holds 00 2d; got a+80 holds 00 00

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define void @f(<4 x ptr> %p, <4 x half> %x) #0 {
entry:
  %cmp = fcmp olt <4 x half> %x, zeroinitializer
  %select = select <4 x i1> %cmp, <4 x half> zeroinitializer, <4 x half> splat (half 0xH2D00)
  call void @llvm.masked.scatter.v4f16.v4p0(<4 x half> %select, <4 x ptr> align 1 %p, <4 x i1> splat (i1 true))
  ret void
}

declare void @llvm.masked.scatter.v4f16.v4p0(<4 x half>, <4 x ptr>, <4 x i1>)

attributes #0 = { "target-features"="+mve.fp" }
