; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-unknown-linux-gnu < %s
; component: scev
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: flags of a getelementptr are put on its shared offset
; witness: %p=&a[128], %i=0x3fcaa2259c9ea791, %enter=false; a: 256 bytes -> expected it wraps with the operands [4 4596664652110145425]; got (4 * %i)<nsw>
; cause: The inbounds of a getelementptr becomes nsw on its scaled index, a node that is defined more widely than the base.
; found: fuzzing
; confirmed: lli returns 0 for i=4611686018427387904, enter=false, which a product with nsw cannot give

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i128 @f(ptr %p, i64 %i, i1 %enter) {
entry:
  br i1 %enter, label %access, label %done

access:
  %base = load ptr, ptr %p
  %slot = getelementptr inbounds i32, ptr %base, i64 %i
  store i32 0, ptr %slot
  br label %done

done:
  %plain = shl i64 %i, 2
  %wide = sext i64 %plain to i128
  ret i128 %wide
}
