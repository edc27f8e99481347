; format: 1
; RUN: llc -O2 -fast-isel -mtriple=aarch64-unknown-linux-gnu < %s
; component: aarch64
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: machine code faults ;; getelementptr masked.scatter
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: hide getelementptr in vector/masked.scatter
; defuse: hide constant in vector/masked.scatter
; defuse: avoid vector/masked.scatter
; defuse: gate selector
; witness: %p=&a[128], %x=<4, 96, 0, -8>; a: 256 bytes of noise 214, at 0x6001af00 -> expected it returns; got it faults at 0xffffffff
; cause: With SVE for fixed-length vectors, FastISel computes a vector of addresses as a scalar, and copies that to a vector register.
; report: none found
; found: fuzzing
; confirmed: the assembly has mrs z0, NZCV
; since: 2026-12-31

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p, <4 x i16> %x) #0 {
entry:
  %gep = getelementptr <{ i8 }>, ptr %p, <4 x i16> %x, i32 0
  call void @llvm.masked.scatter.v4f32.v4p0(<4 x float> zeroinitializer, <4 x ptr> align 4 %gep, <4 x i1> splat (i1 true))
  ret void
}

declare void @llvm.masked.scatter.v4f32.v4p0(<4 x float>, <4 x ptr>, <4 x i1>)

attributes #0 = { vscale_range(2, 2) "target-features"="+sve2" }
