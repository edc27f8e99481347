; format: 1
; RUN: llc -mtriple=riscv32-unknown-linux-gnu -target-abi=ilp32d < %s
; component: rvv
; flags: -target-abi=ilp32d
; kind: crash
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-crash: SIGSEGV at LiveRange::overlapsFrom in Register Coalescer
; pass: Register Coalescer
; defuse: shows crash
; defuse: crash SIGSEGV at LiveRange::overlapsFrom in Register Coalescer
; cause: The register coalescer crashes on a shuffle whose result is a register group with undefined parts, under an exact vscale_range.
; report: perhaps llvm/llvm-project#134424
; found: fuzzing
; confirmed: llc alone fails on it

target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p, <3 x i64> %x) #0 {
entry:
  %shuffle = shufflevector <3 x i64> %x, <3 x i64> zeroinitializer, <7 x i32> <i32 poison, i32 0, i32 poison, i32 poison, i32 poison, i32 poison, i32 1>
  store <7 x i64> %shuffle, ptr %p, align 16
  ret void
}

attributes #0 = { vscale_range(2, 2) "target-features"="+v" }
