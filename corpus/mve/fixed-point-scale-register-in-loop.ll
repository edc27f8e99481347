; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf -O2 < %s
; component: mve
; kind: wrong
; bad: 14 15 16 17 18 19 20 21 22
; good: 13
; finding: llvm-wrong: wrong machine code in Loop Strength Reduction ;; fmul fptosi.sat getelementptr masked.store mul
; pass: Loop Strength Reduction
; bug: fixed-point-scale-register
; defuse: shows code
; defuse: hide fmul in vector/fptosi.sat
; defuse: hide constant in vector/fmul
; defuse: hide mul in getelementptr
; defuse: avoid odd/vector/fptosi.sat
; defuse: avoid odd/vector/masked.store
; defuse: gate Loop Strength Reduction
; witness: %p=&a[0], %c=true, %x=<0.25842553, -18.292593, -1.75>; a: 128 bytes of count 0 -> expected lane 0 of the result is 0x42; got lane 0 of the result is 0x422
; found: fuzzing

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define <3 x i32> @f(ptr %p, i1 %c, <3 x float> %x) #0 {
entry:
  br label %loop

loop:
  %phi = phi i32 [ 0, %entry ], [ %add, %loop ]
  %fmul = fmul <3 x float> %x, splat (float 2.560000e+02)
  %call = call <3 x i32> @llvm.fptoui.sat.v3i32.v3f32(<3 x float> %fmul)
  %mul = mul i32 %phi, 4
  %gep = getelementptr i16, ptr %p, i32 %mul
  call void @llvm.masked.store.v3i16.p0(<3 x i16> zeroinitializer, ptr align 2 %gep, <3 x i1> zeroinitializer)
  %add = add i32 %phi, 1
  br i1 %c, label %exit, label %loop

exit:
  ret <3 x i32> %call
}

declare <3 x i32> @llvm.fptoui.sat.v3i32.v3f32(<3 x float>)

declare void @llvm.masked.store.v3i16.p0(<3 x i16>, ptr, <3 x i1>)

attributes #0 = { "target-features"="+mve.fp" }
