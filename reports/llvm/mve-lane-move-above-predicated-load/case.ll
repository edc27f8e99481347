; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -O2 < %s
; component: mve
; kind: wrong
; bad: 14 15 16 17 18 19 20 21 22
; good: 13
; finding: llvm-wrong: wrong machine code in post-RA-sched ;; masked.load masked.store shufflevector
; pass: post-RA-sched
; defuse: shows code
; defuse: hide masked.load in vector/shufflevector
; defuse: hide shufflevector in vector/masked.store
; defuse: hide constant in vector/shufflevector
; defuse: avoid vector/masked.load
; defuse: avoid vector/masked.store
; defuse: gate post-RA-sched
; witness: %x=108, %p=&a[128], %c=true; a: 256 bytes of noise 392, a[128..]=e4 cc 11 3e 05 cb 32 09 b8 d7 29 8b 70 eb 28 40 -> expected a+136 holds 00 00 00 00 00 00 d0 3f 17 3d 97 3c 23 65 97 c2; got a+136 holds b8 d7 29 8b 00 00 d0 3f 17 3d 97 3c 23 65 97 c2
; cause: The post-RA scheduler moves a write of half a D register above a predicated load of all of it.
; report: none found
; found: fuzzing
; confirmed: the assembly has vmov.f32 s2 before vldrmi d1
; since: 2026-12-31

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(i8 %x, ptr %p, i1 %c) #0 {
entry:
  br label %loop

loop:
  %call = call <2 x i1> @llvm.get.active.lane.mask.v2i1.i8(i8 0, i8 %x)
  %call2 = call <2 x double> @llvm.masked.load.v2f64.p0(ptr align 4 %p, <2 x i1> %call, <2 x double> zeroinitializer)
  %shuffle = shufflevector <2 x double> %call2, <2 x double> splat (double 2.500000e-01), <2 x i32> <i32 0, i32 2>
  call void @llvm.masked.store.v2f64.p0(<2 x double> %shuffle, ptr align 8 %p, <2 x i1> %call)
  br i1 %c, label %exit, label %loop

exit:
  ret void
}

declare <2 x i1> @llvm.get.active.lane.mask.v2i1.i8(i8, i8)

declare <2 x double> @llvm.masked.load.v2f64.p0(ptr, <2 x i1>, <2 x double>)

declare void @llvm.masked.store.v2f64.p0(<2 x double>, ptr, <2 x i1>)

attributes #0 = { "target-features"="+mve" }
