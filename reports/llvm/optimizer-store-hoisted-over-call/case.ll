; format: 1
; RUN: opt -passes=memcpyopt -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: misaligned memory access in memcpyopt ;; call load store
; pass: memcpyopt
; defuse: shows code
; defuse: hide argument in store
; defuse: avoid call
; defuse: avoid load
; defuse: gate memcpyopt
; witness: %p=&a[448], %p2=&a[444]; a: 664 bytes of count 3363, ptr a[512]=&c[0], ptr a[520]=&d[128], ptr a[448]=&d[128], a[456..]=f1 f2 f3 f4 f5 f6 f7 f8; c: 256 bytes of faint 148, exposed; d: 384 bytes of noise 289, exposed; b: 128 bytes of noise 286; @unknown.effect #1 does not return -> expected it gets to a call @unknown.effect(), which does not return; got misaligned memory access
; cause: A load and a store become a memcpy ahead of a call between them that need not return.
; report: none found
; found: seeds
; confirmed: the output has the memcpy before the call
; since: 2026-12-31

target datalayout = "e-i64:64-f80:128-n8:16:32:64"
target triple = "x86_64-unknown-linux-gnu"

%S = type { ptr, i8, i32 }

define void @f(ptr %p, ptr noalias %p2) {
entry:
  %load = load %S, ptr %p
  call void @unknown.effect()
  store %S %load, ptr %p2
  ret void
}

declare void @unknown.effect()
