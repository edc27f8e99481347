; RUN: opt -passes=objc-arc -S < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

define void @f(ptr %p) {
entry:
  %alloca = alloca ptr, i32 0, align 8
  call void @llvm.objc.destroyWeak(ptr %alloca)
  %call = call ptr @llvm.objc.initWeak(ptr %alloca, ptr %p)
  ret void
}

declare void @llvm.objc.destroyWeak(ptr)

declare ptr @llvm.objc.initWeak(ptr, ptr)
