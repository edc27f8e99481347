; command: opt -passes=instcombine
; why: LLVM knows strnlen by name, and a call of it on a bad pointer is undefined already.
@word = constant [4 x i8] c"abcd"
declare i64 @strnlen(ptr, i64)
define void @measure(i64 %skip, i64 %most) {
  %some = or i64 %most, 1
  %from = getelementptr inbounds i8, ptr @word, i64 %skip
  %n = call i64 @strnlen(ptr %from, i64 %some)
  ret void
}
