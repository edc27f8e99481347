; format: 1
; RUN: opt -S -simplifycfg-require-and-preserve-domtree=1 -force-vector-width=8 -force-vector-interleave=1 -enable-interleaved-mem-accesses -enable-masked-interleaved-mem-accesses -passes='loop-vectorize,instcombine<no-verify-fixpoint>,simplifycfg' -mtriple=i386-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: memory access out of bounds in loop-vectorize ;; add getelementptr icmp phi shl
; pass: loop-vectorize
; defuse: shows code
; defuse: hide phi in shl
; defuse: hide shl in getelementptr
; defuse: hide add in icmp
; defuse: gate loop-vectorize
; witness: %p=&a[0], %p2=&b[0]; a: 1 bytes of count 2705, a[0..]=03; b: 1 bytes of noise 3748 -> expected it returns; got memory access out of bounds
; cause: A conditional load with a trailing gap becomes a masked load that reads the gap too, although no later iteration need touch that memory.
; report: none found
; found: seeds
; confirmed: the output's mask repeats each lane for the gap
; since: 2026-12-31

target datalayout = "e-m:e-p:32:32-f64:32:64-f80:32-n8:16:32-S128"
target triple = "i386-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2) #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb2 ]
  %cmp = icmp ugt i8 1, %phi
  br i1 %cmp, label %bb, label %bb2

bb:
  %shl = shl i8 %phi, 1
  %gep = getelementptr i8, ptr %p, i8 %shl
  %load = load i8, ptr %gep, align 1
  store i8 %load, ptr %p2, align 1
  br label %bb2

bb2:
  %add = add i8 %phi, 1
  %cmp2 = icmp eq i8 %add, 16
  br i1 %cmp2, label %exit, label %loop

exit:
  ret void
}

attributes #0 = { "target-cpu"="skx" }
