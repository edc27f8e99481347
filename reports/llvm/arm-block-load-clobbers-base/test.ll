; RUN: llc -mtriple=armv7a-unknown-linux-gnueabihf < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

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
