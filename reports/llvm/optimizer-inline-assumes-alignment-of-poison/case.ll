; format: 1
; RUN: opt -passes=inline -S -preserve-alignment-assumptions-during-inlining -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; function: f
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: poison or undef where noundef is promised in inline ;; call getelementptr
; pass: inline
; defuse: shows code
; defuse: avoid call
; defuse: gate inline
; witness: %p=&a[10]; a: 128 bytes of count 292 -> expected it returns; got poison or undef where noundef is promised
; cause: Under -preserve-alignment-assumptions-during-inlining, align without noundef becomes an assumption, so poison becomes undefined behaviour.
; report: none found
; found: seeds
; confirmed: the output has an assume of the alignment
; since: 2026-12-31

target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v64:64:64-v128:128:128-a0:0:64-s0:64:64-f80:128:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  call void @f2(ptr %p, ptr %p, ptr %p)
  ret void
}

define void @f2(ptr align 128 %p, ptr %p2, ptr %p3) {
entry:
  %gep = getelementptr float, ptr %p, i64 0
  ret void
}
