; command: opt -passes=vector-combine
; why: The or moves ahead of the bitcast with its disjoint flag, so an overlap in one lane poisons all four.
; report: llvm/llvm-project#222554
target triple = "x86_64-unknown-linux-gnu"
define i16 @f(i64 %packed) {
  %lanes = bitcast i64 %packed to <4 x i16>
  %tagged = or disjoint <4 x i16> %lanes, <i16 256, i16 16, i16 4, i16 64>
  %rev = call <4 x i16> @llvm.bswap.v4i16(<4 x i16> %tagged)
  %r = extractelement <4 x i16> %rev, i32 2
  ret i16 %r
}
declare <4 x i16> @llvm.bswap.v4i16(<4 x i16>)
