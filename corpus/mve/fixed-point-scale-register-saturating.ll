; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -O3 < %s
; component: mve
; kind: wrong
; bad: 14 15 16 17 18 19 20 21 22
; good: 13
; finding: llvm-wrong: wrong machine code ;; fmul fptosi.sat masked.gather mul
; pass: instruction selection, or a later pass that cannot be turned off
; bug: fixed-point-scale-register
; defuse: shows code
; defuse: hide fmul in vector/fptosi.sat
; defuse: hide constant in vector/fmul
; defuse: hide constant in vector/mul
; defuse: avoid vector/fptosi.sat
; defuse: avoid vector/masked.gather
; defuse: gate required
; witness: %p=&a[0], %x=<3, 8, 5, 3>, %x2=<-8.2396345, -4.977755e-05, -1, 5>; a: 768 bytes of count 0, a[60..]=3c 3d 3e 3f 40 41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f 50 51 52 53 54 55 56 57 58 59 5a 5b 5c 5d 5e 5f 60 61 62 63 64 65 66 67 68 69 6a 6b 6c 6d 6e 6f 70 71 72 73 74 75 76 77 78 79 7a 7b 7c 7d 7e 7f 80 81 82 83 84 85 86 87 88 89 8a 8b 8c 8d 8e 8f 90 91 92 93 94 95 96 97 98 99 9a 9b 9c 9d 9e 9f a0 a1 a2 a3 -> expected a+12 holds a0 00 00 00 10 11 12 13 14 15 16 17 18 19 1a 1b; got a+12 holds 00 28 00 00 10 11 12 13 14 15 16 17 18 19 1a 1b
; found: fuzzing

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p, <4 x i8> %x, <4 x float> %x2) #0 {
entry:
  %mul = mul <4 x i8> splat (i8 5), %x
  %zext = zext <4 x i8> %mul to <4 x i32>
  %gep = getelementptr i32, ptr %p, <4 x i32> %zext
  %call = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %gep, <4 x i1> splat (i1 true), <4 x i32> zeroinitializer)
  %call2 = call i32 @llvm.vector.reduce.or.v4i32(<4 x i32> %call)
  store i32 %call2, ptr %p, align 4
  %fmul = fmul <4 x float> %x2, splat (float 3.200000e+01)
  %call3 = call <4 x i32> @llvm.fptoui.sat.v4i32.v4f32(<4 x float> %fmul)
  store <4 x i32> %call3, ptr %p, align 4
  ret void
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, <4 x i1>, <4 x i32>)

declare i32 @llvm.vector.reduce.or.v4i32(<4 x i32>)

declare <4 x i32> @llvm.fptoui.sat.v4i32.v4f32(<4 x float>)

attributes #0 = { "target-features"="+mve.fp" }
