; format: 1
; RUN: opt -passes='print<scalar-evolution>' -disable-output < %s
; component: scev
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: flags of a getelementptr are put on its shared offset
; witness: i=4611686018427387904, enter=false -> %plain wraps to 0 and is no poison (returns 0); LLVM says (4 * %i)<nsw>
; cause: The inbounds of a getelementptr becomes nsw on its scaled index, a node that is defined more widely than the base.
; found: fuzzing
; confirmed: lli returns 0 for i=4611686018427387904, enter=false, which a product with nsw cannot give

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
