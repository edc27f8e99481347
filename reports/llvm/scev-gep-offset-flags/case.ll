; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output -mtriple=x86_64-unknown-linux-gnu < %s
; component: scev
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: false flag on a product in scalar-evolution ;; gep-offset-flags
; pass: scalar-evolution
; defuse: shows claim
; defuse: rule scev hazard-gep-offset-flags
; defuse: gate required
; witness: %p=&a[128], %i=0x8000000000000000, %enter=false; a: 256 bytes of count 93 -> expected it wraps with the operands [4 -9223372036854775808] in iteration 0 of %loop; got (4 * %i)<nsw>
; cause: The inbounds of a getelementptr becomes nsw on its scaled index, a node that is defined more widely than the base.
; report: llvm/llvm-project#221524
; found: fuzzing
; confirmed: lli returns 1 for i=4611686018427387904, enter=false, and 0 after opt -passes='function(indvars,instcombine<no-verify-fixpoint>)'

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i16 @f(ptr %p, i64 %i, i1 %enter) {
entry:
  br label %loop

loop:
  %j = phi i64 [ 0, %entry ], [ %j.n, %latch ]
  br i1 %enter, label %access, label %latch

access:
  %base = load ptr, ptr %p
  %slot = getelementptr inbounds i32, ptr %base, i64 %i
  store i32 0, ptr %slot
  %next = getelementptr i8, ptr %slot, i64 %j
  store i8 0, ptr %next
  br label %latch

latch:
  %plain = shl i64 %i, 2
  %total = mul i64 %plain, %j
  %j.n = add i64 %j, 1
  %go = icmp ne i64 %j, 1
  br i1 %go, label %loop, label %done

done:
  %zero = icmp eq i64 %total, 0
  %r = zext i1 %zero to i16
  ret i16 %r
}
