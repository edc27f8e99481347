; command: opt -passes=vector-combine
; why: The element offset is cut to 32 bits before the test that it lies inside the widened load.
; report: llvm/llvm-project#210903
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
define <8 x i16> @f(ptr align 16 dereferenceable(16) %base) nofree nosync {
  %far = getelementptr inbounds i16, ptr %base, i64 4294967298
  %s = load i16, ptr %far, align 2
  %v = insertelement <8 x i16> poison, i16 %s, i64 0
  ret <8 x i16> %v
}
