; RUN: opt -passes=attributor-cgscc -S -attributor-manifest-internal -attributor-annotate-decl-cs < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

define void @f() {
entry:
  %alloca = alloca i32
  %gep = getelementptr i8, ptr %alloca, i64 -1
  call void @bar(ptr %gep)
  ret void
}

declare void @bar(ptr)
