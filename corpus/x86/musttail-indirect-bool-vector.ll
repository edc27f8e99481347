; format: 1
; RUN: llc -mtriple=x86_64-unknown-linux-gnu -O1 < %s
; component: x86
; function: f
; kind: wrong
; bad: 22
; finding: llvm-wrong: machine code faults ;; call vector.reduce.add win64cc
; pass: instruction selection, or a later pass that cannot be turned off
; bug: musttail-byval-over-its-pointer
; defuse: shows code
; defuse: drop win64cc/call
; defuse: plain win64cc/call
; defuse: avoid vector/vector.reduce.add
; defuse: gate required
; witness: %p=&a[0]; a: 128 bytes of count 0, at 0x6001af80 -> expected it returns; got it faults
; since: 2026-12-30

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  call win64cc void @f2(ptr sret([4 x i8]) align 8 %p, i64 0, <4 x i1> zeroinitializer, i64 0, <2 x float> zeroinitializer, i64 0, i64 0, i64 0, i64 0, ptr %p, i64 0, i64 0, i64 0)
  ret void
}

define win64cc void @f2(ptr sret([4 x i8]) %p, i64 %x, <4 x i1> %c, i64 %x2, <2 x float> %x3, i64 %x4, i64 %x5, i64 %x6, i64 %x7, ptr %p2, i64 %x8, i64 %x9, i64 %x10) #0 {
entry:
  musttail call win64cc void @f3(ptr sret([4 x i8]) align 8 %p, i64 0, <4 x i1> zeroinitializer, i64 0, <2 x float> zeroinitializer, i64 0, i64 0, i64 0, i64 0, ptr %p2, i64 0, i64 0, i64 0)
  ret void
}

define win64cc void @f3(ptr sret([4 x i8]) %p, i64 %x, <4 x i1> %c, i64 %x2, <2 x float> %x3, i64 %x4, i64 %x5, i64 %x6, i64 %x7, ptr %p2, i64 %x8, i64 %x9, i64 %x10) #0 {
entry:
  %bitcast = bitcast <2 x float> %x3 to <2 x i32>
  %call = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %bitcast)
  %sext = sext i32 %call to i64
  %trunc = trunc i64 %sext to i8
  store i8 %trunc, ptr %p, align 1
  ret void
}

declare i32 @llvm.vector.reduce.add.v2i32(<2 x i32>)

attributes #0 = { "target-features"="+bmi,+lzcnt" }
