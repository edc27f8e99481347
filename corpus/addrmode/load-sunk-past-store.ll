; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' < %s
; component: addrmode
; kind: wrong
; bad: 20 21
; good: 13 14 15 16 17 18 19 22
; finding: llvm-wrong: load sunk to its users past a store
; witness: p holds 3, x=1 in each lane, c=true -> returns 3 in each lane; LLVM says 7
; cause: To form a widening multiply, the scalar of a splat is copied to the block of its user, even if it is a load and a store comes between.
; report: llvm/llvm-project#176182
; found: upstream
; confirmed: in the output the load stands after the store

target triple = "aarch64-unknown-linux-gnu"

define <4 x i32> @f(ptr %p, <4 x i16> %x, i1 %c) {
entry:
  %n = load i32, ptr %p, !range !0
  %one = insertelement <4 x i32> poison, i32 %n, i64 0
  %all = shufflevector <4 x i32> %one, <4 x i32> poison, <4 x i32> zeroinitializer
  store i32 7, ptr %p
  br i1 %c, label %use, label %no
use:
  %wide = zext <4 x i16> %x to <4 x i32>
  %r = mul <4 x i32> %wide, %all
  ret <4 x i32> %r
no:
  ret <4 x i32> zeroinitializer
}

!0 = !{i32 0, i32 100}
