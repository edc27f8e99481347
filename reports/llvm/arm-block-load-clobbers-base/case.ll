; format: 1
; RUN: llc -mtriple=armv7a-unknown-linux-gnueabihf < %s
; component: arm
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: wrong machine code in arm-ldst-opt ;; fadd getelementptr load
; pass: arm-ldst-opt
; defuse: shows code
; defuse: hide load in fadd
; defuse: hide getelementptr in load
; defuse: hide argument in getelementptr
; defuse: avoid fadd
; defuse: gate arm-ldst-opt
; witness: %p=&a[0], %q=&b[0], %r=&c[0]; a: 128 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27 28 29 2a 2b 2c 2d 2e 2f; b: 128 bytes of count 64, b[8..]=48 49 4a 4b 4c 4d 4e 4f 50 51 52 53 54 55 56 57 58 59 5a 5b 5c 5d 5e 5f 60 61 62 63 64 65 66 67 68 69 6a 6b 6c 6d 6e 6f 70 71 72 73 74 75 76 77; c: 128 bytes of count 128 -> expected c+24 holds 60 61 62 63 64 65 66 67 68 69 6a 6b 6c 6d 6e 6f; got c+24 holds 68 69 6a 6b 6c 6d 6e 6f 70 71 72 73 74 75 76 77
; cause: The load/store optimiser needs a register for the offset base of a VLDM, and takes the base itself although a later VLDM still uses it.
; report: llvm/llvm-project#223630
; found: upstream
; confirmed: the assembly adds 8 to r1 in place and then 32, where the second group starts at q+32; it is right with -arm-load-store-opt=false

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define void @f(ptr %p, ptr %q, ptr %r) {
  %p0 = getelementptr double, ptr %p, i32 0
  %x0 = load double, ptr %p0, align 8
  %p1 = getelementptr double, ptr %p, i32 1
  %x1 = load double, ptr %p1, align 8
  %p2 = getelementptr double, ptr %p, i32 2
  %x2 = load double, ptr %p2, align 8
  %q0 = getelementptr double, ptr %q, i32 1
  %y0 = load double, ptr %q0, align 8
  %q1 = getelementptr double, ptr %q, i32 2
  %y1 = load double, ptr %q1, align 8
  %q2 = getelementptr double, ptr %q, i32 3
  %y2 = load double, ptr %q2, align 8
  %z0 = fadd double %x0, %y0
  %r0 = getelementptr double, ptr %r, i32 0
  store double %z0, ptr %r0, align 8
  %z1 = fadd double %x1, %y1
  %r1 = getelementptr double, ptr %r, i32 1
  store double %z1, ptr %r1, align 8
  %z2 = fadd double %x2, %y2
  %r2 = getelementptr double, ptr %r, i32 2
  store double %z2, ptr %r2, align 8
  %p3 = getelementptr double, ptr %p, i32 3
  %x3 = load double, ptr %p3, align 8
  %p4 = getelementptr double, ptr %p, i32 4
  %x4 = load double, ptr %p4, align 8
  %p5 = getelementptr double, ptr %p, i32 5
  %x5 = load double, ptr %p5, align 8
  %q3 = getelementptr double, ptr %q, i32 4
  %y3 = load double, ptr %q3, align 8
  %q4 = getelementptr double, ptr %q, i32 5
  %y4 = load double, ptr %q4, align 8
  %q5 = getelementptr double, ptr %q, i32 6
  %y5 = load double, ptr %q5, align 8
  %z3 = fadd double %x3, %y3
  %r3 = getelementptr double, ptr %r, i32 3
  store double %z3, ptr %r3, align 8
  %z4 = fadd double %x4, %y4
  %r4 = getelementptr double, ptr %r, i32 4
  store double %z4, ptr %r4, align 8
  %z5 = fadd double %x5, %y5
  %r5 = getelementptr double, ptr %r, i32 5
  store double %z5, ptr %r5, align 8
  ret void
}
