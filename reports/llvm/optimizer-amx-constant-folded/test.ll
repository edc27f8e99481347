; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

define void @f() {
entry:
  %bitcast = bitcast <256 x i32> zeroinitializer to x86_amx
  %bitcast2 = bitcast <256 x i32> zeroinitializer to x86_amx
  %bitcast3 = bitcast <256 x i32> zeroinitializer to x86_amx
  %call = call x86_amx @llvm.x86.tdpbssd.internal(i16 1, i16 4, i16 4, x86_amx %bitcast, x86_amx %bitcast2, x86_amx %bitcast3)
  ret void
}

declare x86_amx @llvm.x86.tdpbssd.internal(i16, i16, i16, x86_amx, x86_amx, x86_amx)
