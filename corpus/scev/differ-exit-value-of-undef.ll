; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=armv7-linux-gnueabihf < %s
; component: scev
; kind: differ
; bad: 22
; finding: differ: value after a loop: LLVM is more precise
; cause: value after a loop at %xor: LLVM says undef, Go says unknown; LLVM is more precise
; acknowledged: Even: LLVM gives undef where Go gives no value.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7-linux-gnueabihf"

define void @f() {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ 1, %loop ]
  br i1 false, label %loop, label %exit

exit:
  %xor = xor i8 %phi, undef
  ret void
}
