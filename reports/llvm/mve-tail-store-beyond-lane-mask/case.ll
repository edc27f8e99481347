; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -O1 < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code in early-machinelicm ;; get.active.lane.mask icmp masked.load masked.scatter
; pass: early-machinelicm
; defuse: shows code
; defuse: hide get.active.lane.mask in vector/masked.load
; defuse: hide icmp in vector/masked.scatter
; defuse: hide masked.load in vector/icmp
; defuse: avoid vector/get.active.lane.mask
; defuse: avoid vector/masked.load
; defuse: gate early-machinelicm
; witness: %p=<&a[0], &a[32], &a[80], &a[24]>, %x=1, %p2=&b[0]; a: 84 bytes of count 0; b: 1 bytes of count 64, b[0..]=40 -> expected a+24 holds 00 00 00 00 1c 1d 1e 1f 00 00 00 00 24 25 26 27; got a+24 holds 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27
; cause: A store whose own mask is true in lanes that the lane mask turns off comes under the loop's predicate, and loses them.
; report: not searched
; found: fuzzing
; confirmed: the machine code was read, by a model

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(<4 x ptr> %p, i32 %x, ptr %p2) #0 {
entry:
  %add = add i32 %x, 3
  %and = and i32 %add, -4
  br label %loop

loop:
  %phi = phi i32 [ %add2, %loop ], [ 0, %entry ]
  %add2 = add i32 %phi, 4
  %call = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %phi, i32 %x)
  %call2 = call <4 x i8> @llvm.masked.load.v4i8.p0(ptr align 1 %p2, <4 x i1> %call, <4 x i8> zeroinitializer)
  %cmp = icmp sgt <4 x i8> %call2, splat (i8 -1)
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> zeroinitializer, <4 x ptr> align 4 %p, <4 x i1> %cmp)
  %cmp2 = icmp eq i32 %add2, %and
  br i1 %cmp2, label %exit, label %loop

exit:
  ret void
}

declare <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32, i32)

declare <4 x i8> @llvm.masked.load.v4i8.p0(ptr, <4 x i1>, <4 x i8>)

declare void @llvm.masked.scatter.v4i32.v4p0(<4 x i32>, <4 x ptr>, <4 x i1>)

attributes #0 = { "target-features"="+mve" }
