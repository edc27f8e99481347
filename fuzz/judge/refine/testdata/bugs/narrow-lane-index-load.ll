; command: opt -passes=vector-combine
; why: The unsigned lane number is reused as a getelementptr index, which is sign-extended.
; report: llvm/llvm-project#212468
target triple = "x86_64-unknown-linux-gnu"
define i16 @f(ptr %row, i5 noundef %lane) {
  %pick = and i5 %lane, 19
  %all = load <24 x i16>, ptr %row, align 2
  %one = extractelement <24 x i16> %all, i5 %pick
  ret i16 %one
}
