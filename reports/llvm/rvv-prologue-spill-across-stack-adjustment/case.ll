; format: 1
; RUN: llc -mtriple=riscv32-unknown-linux-gnu -target-abi=ilp32 < %s
; component: rvv
; flags: -target-abi=ilp32
; kind: wrong
; bad: 19 20 21 22
; good: 18
; finding: llvm-wrong: machine code faults in shrink-wrap ;; getelementptr load masked.store umax vector.reduce.smin
; pass: shrink-wrap
; defuse: shows code
; defuse: hide umax in vector/masked.store
; defuse: hide getelementptr in vector/masked.store
; defuse: hide load in vector/masked.store
; defuse: avoid vector/masked.store
; defuse: avoid vector/vector.reduce.smin
; defuse: gate shrink-wrap
; witness: %p=&a[0], %p2=&b[0], %x=1, %p3=&c[0]; a: 2052 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27 28 29 2a 2b 2c 2d 2e 2f 30 31 32 33 34 35 36 37 38 39 3a 3b 3c 3d 3e 3f 40 41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f 50 51 52 53 54 55 56 57 58 59 5a 5b 5c 5d 5e 5f 60 61 62 63 64 65 66 67 68 69 6a 6b 6c 6d 6e 6f 70 71 72 73 74 75 76 77 78 79 7a 7b 7c 7d 7e 7f 80 81 82 83 84 85 86 87 88 89 8a 8b 8c 8d 8e 8f 90 91 92 93 94 95 96 97 98 99 9a 9b 9c 9d 9e 9f a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 aa ab ac ad ae af b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 ba bb bc bd be bf c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 ca cb cc cd ce cf d0 d1 d2 d3 d4 d5 d6 d7 d8 d9 da db dc dd de df e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 ea eb ec ed ee ef f0 f1 f2 f3 f4 f5 f6 f7 f8 f9 fa fb fc fd fe ff; b: 129 bytes of count 64; c: 128 bytes of count 128 -> expected it returns; got it faults at 0x104
; cause: A shrink-wrapped prologue spills a scratch register, moves the stack pointer by a scalable amount, and reloads from the same offset.
; report: none found
; found: fuzzing
; confirmed: the assembly has sw a0, 4(sp), sub sp and lw a0, 4(sp)
; since: 2026-12-31

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2, i32 %x, ptr %p3) #0 {
entry:
  %load = load <128 x i32>, ptr %p, align 4
  %call = call i32 @llvm.umin.i32(i32 %x, i32 128)
  %gep = getelementptr i8, ptr %p2, i32 1
  call void @llvm.vp.store.v128i32.p0(<128 x i32> %load, ptr align 4 %gep, <128 x i1> splat (i1 true), i32 %call)
  %gep2 = getelementptr i8, ptr %p, i32 4
  %load2 = load <128 x i32>, ptr %gep2, align 8
  %call2 = call i32 @llvm.vector.reduce.smin.v128i32(<128 x i32> %load2)
  store i32 %call2, ptr %p3, align 4
  ret void
}

declare i32 @llvm.umin.i32(i32, i32)

declare void @llvm.vp.store.v128i32.p0(<128 x i32>, ptr, <128 x i1>, i32)

declare i32 @llvm.vector.reduce.smin.v128i32(<128 x i32>)

attributes #0 = { "target-features"="+zve64x" }
