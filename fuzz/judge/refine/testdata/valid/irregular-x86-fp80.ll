; command: opt -passes=instsimplify
; why: these bytes are no regular x86_fp80, and LLVM reads them as a NaN.
@raw = constant [2 x i64] [i64 5, i64 16000]
define x86_fp80 @unnormal() {
  %v = load x86_fp80, ptr @raw, align 8
  ret x86_fp80 %v
}
