; RUN: opt -passes='require<opt-remark-emit>,loop-mssa(licm)' -S -licm-control-flow-hoisting=1 < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

define void @f(ptr %p, i1 %c) {
entry:
  br label %loop

loop:
  call void @unknown.effect()
  br i1 %c, label %bb, label %loop

bb:
  %gep = getelementptr i32, ptr %p, i64 0
  store i32 0, ptr %gep, align 4
  br label %loop
}

declare void @unknown.effect()
