; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64d < %s
; component: rvv
; kind: wrong
; bad: 22
; finding: llvm-wrong: wrong machine code in riscv-isel ;; masked.store
; pass: riscv-isel
; defuse: shows code
; defuse: avoid odd/vector/masked.store
; defuse: gate riscv-isel
; witness: %x=<5.016629e-38, -0.020914402, -231.85963, 0.0045923064, -0.0022397803, 5.75, 1.5, -1.0699009, 2.1474836e+09, -0.6564871, 2.1474836e+09, 0.22813566, 3.4028235e+38, 0.25, 0.016425462, 8.11724, 6, 0.5, 0.52094316, 4.25, 1.25, 4.2949673e+09, 4.25, 5.8915795e+29, bits 0x7fc00000, -0, -0.0010093541, -0.25, 2.75, -68.61177, -786.5778, 0, 0.15365154>, %x2=<-1.1568296e+26, -1.7663234, 0, -4.23173e+36, -0.2457101, 0.5, -0.47487593, 98.09421, -3.4028235e+38, 3.4119094e+23, 12.439084, -0.40793157, -6.402183, 0.027785255, 0.0030727496, 249.48938, 4, -140.04694, 1.4698733, 4.2949673e+09, 3.4028235e+38, 4.75, 29.773285, -0.045363843, 3.25, 0, 0.17735495, -Inf, 5.1163528e-14, 7.405449e+08, 1.5, -0.04380135, -Inf>, %p=&a[0]; a: 768 bytes of count 0, at 0x6001ad00 -> expected a+4 holds e3 16 e2 bf 00 00 00 00 19 c0 4b fc 6e 9b 7b be; got a+4 holds a4 61 bf ea a4 61 bf ea a4 61 bf ea a4 61 bf ea
; bug: stack-argument-zero-stride

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(<33 x float> %x, <33 x float> %x2, ptr %p) #0 {
entry:
  call void @llvm.masked.store.v33f32.p0(<33 x float> %x2, ptr align 4 %p, <33 x i1> splat (i1 true))
  ret void
}

declare void @llvm.masked.store.v33f32.p0(<33 x float>, ptr, <33 x i1>)

attributes #0 = { "target-features"="+v" }
