define double @src(double %x, i16 %x2) {
entry:
  %lshr = lshr i16 %x2, 1
  %call = call double @llvm.ldexp.f64.i16(double %x, i16 32767)
  %call2 = call double @llvm.ldexp.f64.i16(double %call, i16 %lshr)
  ret double %call2
}

declare double @llvm.ldexp.f64.i16(double, i16)

define double @tgt(double %x, i16 %x2) {
entry:
  %lshr = lshr i16 %x2, 1
  %0 = add nuw i16 %lshr, 32767
  %call2 = call double @llvm.ldexp.f64.i16(double %x, i16 %0)
  ret double %call2
}
