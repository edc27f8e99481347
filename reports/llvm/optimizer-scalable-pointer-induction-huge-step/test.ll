; RUN: opt -passes=loop-vectorize -S -scalable-vectorization=on -force-target-supports-scalable-vectors=true -force-vector-width=16 -force-vector-interleave=1 < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

define void @f(ptr %p, ptr %p2) {
entry:
  br label %loop

exit:
  ret void

loop:
  %phi = phi ptr [ %gep, %loop ], [ %p, %entry ]
  %gep = getelementptr inbounds ptr, ptr %phi, i64 1152921504606846975
  %cmp = icmp eq ptr %gep, %p2
  br i1 %cmp, label %exit, label %loop
}
