; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -O3 < %s
; component: mve
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code in post-RA-sched ;; icmp insertelement masked.scatter shufflevector
; pass: post-RA-sched
; defuse: shows code
; defuse: hide icmp in vector/masked.scatter
; defuse: hide argument in vector/masked.scatter
; defuse: hide insertelement in vector/shufflevector
; defuse: avoid vector/masked.scatter
; defuse: gate post-RA-sched
; witness: %x=-18, %p=<&a[128], &a[184], &a[184], &a[208]>, %x2=<2, -1, 22766, 3>; a: 256 bytes of noise 2475 -> expected a+184 holds ee 58 27 69 40 e6 62 80 86 e2 c7 ba 7e 4b 13 4c; got a+184 holds ff ff 27 69 40 e6 62 80 86 e2 c7 ba 7e 4b 13 4c
; bug: tail-trip-count

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(i8 %x, <4 x ptr> %p, <4 x i16> %x2) #0 {
entry:
  %and = and i8 %x, 7
  %and2 = and i8 %x, 7
  %insert = insertelement <4 x i8> poison, i8 %and2, i64 0
  %shuffle = shufflevector <4 x i8> %insert, <4 x i8> poison, <4 x i32> zeroinitializer
  %cmp = icmp ne i8 %and, 0
  br i1 %cmp, label %loop, label %exit

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %loop ]
  %cmp2 = icmp ult <4 x i8> <i8 0, i8 1, i8 2, i8 3>, %shuffle
  call void @llvm.masked.scatter.v4i16.v4p0(<4 x i16> %x2, <4 x ptr> align 2 %p, <4 x i1> %cmp2)
  %add = add i8 %phi, 1
  %cmp3 = icmp eq i8 %add, 0
  br i1 %cmp3, label %exit, label %loop

exit:
  ret void
}

declare void @llvm.masked.scatter.v4i16.v4p0(<4 x i16>, <4 x ptr>, <4 x i1>)

attributes #0 = { "target-features"="+mve" }
