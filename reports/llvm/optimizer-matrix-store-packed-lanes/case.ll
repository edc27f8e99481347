; format: 1
; RUN: opt -passes=lower-matrix-intrinsics -S < %s
; component: optimizer
; kind: wrong
; bad: 21 22
; good: 13 14 15 16 17 18 19 20
; finding: llvm-wrong: value changed in lower-matrix-intrinsics ;; matrix.transpose
; pass: lower-matrix-intrinsics
; defuse: shows code
; defuse: avoid vector/matrix.transpose
; defuse: gate required
; witness: %p=&a[0]; a: 128 bytes of count 0 -> expected 00 00 04 05 06 07 08 09; got 02 03 00 00 06 07 08 09
; cause: A stored matrix is split into columns that are addressed by the allocation size of a lane, which is too large for i4 and the like.
; report: none found
; found: seeds
; confirmed: the output stores columns of two bytes four bytes apart
; since: 2026-12-31

define void @f(ptr %p) {
entry:
  %call = call <8 x i32> @llvm.matrix.transpose(<8 x i32> zeroinitializer, i32 2, i32 4)
  %trunc = trunc <8 x i32> %call to <8 x i4>
  store <8 x i4> %trunc, ptr %p, align 1
  ret void
}

declare <8 x i32> @llvm.matrix.transpose(<8 x i32>, i32, i32)
