; RUN: opt -passes=lower-matrix-intrinsics -S < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

define void @f(ptr %p) {
entry:
  %call = call <8 x i32> @llvm.matrix.transpose(<8 x i32> zeroinitializer, i32 2, i32 4)
  %trunc = trunc <8 x i32> %call to <8 x i4>
  store <8 x i4> %trunc, ptr %p, align 1
  ret void
}

declare <8 x i32> @llvm.matrix.transpose(<8 x i32>, i32, i32)
