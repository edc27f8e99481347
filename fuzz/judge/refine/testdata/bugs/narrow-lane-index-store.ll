; command: opt -passes=vector-combine
; why: A one-lane update becomes a scalar store whose unsigned lane number is sign-extended by getelementptr.
; report: llvm/llvm-project#214650
target triple = "x86_64-unknown-linux-gnu"
define void @f(ptr %triple, i2 noundef %which, i64 %v) {
  %end = and i2 %which, -2
  %old = load <3 x i64>, ptr %triple, align 8
  %new = insertelement <3 x i64> %old, i64 %v, i2 %end
  store <3 x i64> %new, ptr %triple, align 8
  ret void
}
