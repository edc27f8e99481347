; format: 1
; RUN: opt -passes=lower-constant-intrinsics -S -mtriple=x86_64-apple-darwin10.0.0 < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: poison or undef where noundef is promised in lower-constant-intrinsics ;; alloca getelementptr objectsize
; pass: lower-constant-intrinsics
; defuse: shows code
; defuse: define argument
; defuse: hide getelementptr in objectsize
; defuse: hide alloca in getelementptr
; defuse: avoid objectsize
; defuse: gate lower-constant-intrinsics
; witness: %x=poison -> expected it returns; got poison or undef where noundef is promised
; cause: A dynamic object size is assumed not to be -1, which is undefined behaviour for a poison offset.
; report: none found
; found: seeds
; confirmed: the output has an assume on the offset
; since: 2026-12-31

target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v64:64:64-v128:128:128-a0:0:64-s0:64:64-f80:128:128-n8:16:32:64"
target triple = "x86_64-apple-darwin10.0.0"

define void @f(i8 %x) {
entry:
  %alloca = alloca i8, i42 0, align 1
  %gep = getelementptr i8, ptr %alloca, i8 %x
  %call = call i8 @llvm.objectsize.i8(ptr %gep, i1 false, i1 true, i1 true)
  ret void
}

declare i8 @llvm.objectsize.i8(ptr, i1, i1, i1)
