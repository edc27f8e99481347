; command: opt -passes=instcombine
; why: Two scalings are merged by adding their exponents, and the sum can wrap to a negative number.
; report: llvm/llvm-project#199274
define double @f(double %m, i32 %p, i32 %q) {
  %e1 = and i32 %p, 2147483647
  %e2 = lshr i32 %q, 24
  %s1 = call double @llvm.ldexp.f64.i32(double %m, i32 %e1)
  %s2 = call double @llvm.ldexp.f64.i32(double %s1, i32 %e2)
  ret double %s2
}
declare double @llvm.ldexp.f64.i32(double, i32)
