; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64d < %s
; component: rvv
; kind: wrong
; bad: 22
; finding: llvm-wrong: machine code faults in shrink-wrap ;; masked.load masked.scatter store umax
; pass: shrink-wrap
; defuse: shows code
; defuse: hide umax in vector/masked.load
; defuse: hide masked.load in vector/store
; defuse: hide argument in vector/masked.load
; defuse: avoid single/vector/masked.scatter
; defuse: avoid vector/masked.load
; defuse: gate shrink-wrap
; witness: %p=&a[0], %x=1, %x2=4, %p2=&b[0], %p3=&c[0], %p4=&d[0], %c=false; a: 24 bytes of noise 1625, a[0..]=a9 1d 2c f5, at 0x6001afe8; b: 512 bytes of noise 3206, at 0x60035e00; c: 128 bytes of noise 2430, c[0..]=61 59 4c 34 8b af eb 19 ba ab 35 d8 0d 08 0a 79 39 84 08 44 84 92 2d 91 1d be ad 05 1e cf 33 50 73 70 5f 4e c7 26 d8 21 14 cf 3c cb 76 e7 8f 87 5b da 06 25 fa d3 06 48 e0 6b a0 a9 ed 3b 6a c2 fb 35 7b eb ad 36 1d 6f 06 bc 40 aa c9 a8 11 ec 9b 46 8d 4a ac 92 10 fd dd 40 97 7a 80 3b 92 58 55 bc c6 6e 5c db cb f6 cb cb 99 2b 4f e2 71 70 5b 30 0e fd d7 ac 34 75 03 ed 31 6f 4d b6 31 81, at 0x60050f80; d: 128 bytes of noise 925, at 0x6006bf80 -> expected it returns; got it faults
; bug: prologue-spill-across-stack-adjustment

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p, i32 %x, i8 %x2, ptr %p2, ptr %p3, ptr %p4, i1 %c) #0 {
entry:
  %call = call i32 @llvm.umin.i32(i32 %x, i32 128)
  %call2 = call <128 x i32> @llvm.vp.load.v128i32.p0(ptr align 8 %p, <128 x i1> splat (i1 true), i32 %call)
  %load = load <128 x i8>, ptr %p3, align 1
  %insert = insertelement <1 x i8> zeroinitializer, i8 %x2, i8 0
  br label %loop

loop:
  %gep = getelementptr i24, ptr %p, <1 x i8> %insert
  call void @llvm.vp.scatter.v1i32.v1p0(<1 x i32> zeroinitializer, <1 x ptr> align 4 %gep, <1 x i1> splat (i1 true), i32 %x)
  br i1 %c, label %loop, label %exit

exit:
  store <128 x i32> %call2, ptr %p2, align 4
  store <128 x i8> %load, ptr %p4, align 1
  ret void
}

declare i32 @llvm.umin.i32(i32, i32)

declare <128 x i32> @llvm.vp.load.v128i32.p0(ptr, <128 x i1>, i32)

declare void @llvm.vp.scatter.v1i32.v1p0(<1 x i32>, <1 x ptr>, <1 x i1>, i32)

attributes #0 = { "target-features"="+v" }
