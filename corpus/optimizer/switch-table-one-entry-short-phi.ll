; format: 1
; RUN: opt -passes='simplifycfg<switch-to-lookup;hoist-common-insts;sink-common-insts>' -S -mtriple=aarch64-unknown-linux-gnu < %s
; component: optimizer
; passes: simplifycfg<switch-to-lookup;hoist-common-insts;sink-common-insts>
; kind: wrong
; bad: 22
; finding: llvm-wrong: poison appeared in simplifycfg ;; phi switch
; pass: simplifycfg
; defuse: shows code
; defuse: hide constant in phi
; defuse: gate simplifycfg
; witness: %x=-1 -> expected false; got poison
; bug: switch-table-one-entry-short

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i1 @f(i6 %x) {
entry:
  switch i6 %x, label %bb [
    i6 0, label %exit
    i6 2, label %bb2
    i6 1, label %bb3
  ]

bb:
  br label %exit

bb2:
  br label %exit

bb3:
  br label %exit

exit:
  %phi = phi i1 [ true, %entry ], [ false, %bb ], [ false, %bb2 ], [ false, %bb3 ]
  ret i1 %phi
}
