; format: 1
; RUN: llc -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64d < %s
; component: rvv
; kind: wrong
; bad: 20 21 22
; good: 19
; finding: llvm-wrong: wrong machine code ;; vector.compress
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: avoid vector/vector.compress
; defuse: gate required
; witness: %in=&a[0], %out=&b[0], %m=<false, false, false, false, false, false, false, false, false, true, false, true, true, false, false, true, false, false, true, false, true, false, false, false, false, false, false, false, true, true, false, false>; a: 1024 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27 28 29 2a 2b 2c 2d 2e 2f 30 31 32 33 34 35 36 37 38 39 3a 3b 3c 3d 3e 3f 40 41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f 50 51 52 53 54 55 56 57 58 59 5a 5b 5c 5d 5e 5f 60 61 62 63 64 65 66 67 68 69 6a 6b 6c 6d 6e 6f 70 71 72 73 74 75 76 77 78 79 7a 7b 7c 7d 7e 7f 80 81 82 83 84 85 86 87 88 89 8a 8b 8c 8d 8e 8f 90 91 92 93 94 95 96 97 98 99 9a 9b 9c 9d 9e 9f a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 aa ab ac ad ae af b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 ba bb bc bd be bf c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 ca cb cc cd ce cf d0 d1 d2 d3 d4 d5 d6 d7 d8 d9 da db dc dd de df e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 ea eb ec ed ee ef f0 f1 f2 f3 f4 f5 f6 f7 f8 f9 fa fb fc fd fe ff, at 0x6001ac00; b: 1024 bytes of count 64, at 0x60035c00 -> expected b+0 holds 48 49 4a 4b 4c 4d 4e 4f 58 59 5a 5b 5c 5d 5e 5f; got b+0 holds 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
; cause: A vector.compress that is too long for a register group merges its pass-through under the original mask, not past the count of active lanes.
; report: llvm/llvm-project#215772
; found: fuzzing
; confirmed: the assembly reloads the packed lanes with vle64.v masked by m

target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out, <32 x i1> %m) #0 {
  %a = load <32 x i64>, ptr %in, align 8
  %v = call <32 x i64> @llvm.experimental.vector.compress.v32i64(<32 x i64> %a, <32 x i1> %m, <32 x i64> zeroinitializer)
  store <32 x i64> %v, ptr %out, align 8
  ret void
}

declare <32 x i64> @llvm.experimental.vector.compress.v32i64(<32 x i64>, <32 x i1>, <32 x i64>)

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
