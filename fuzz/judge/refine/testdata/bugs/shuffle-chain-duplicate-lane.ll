; command: opt -passes=vector-combine
; why: A shuffle chain that adds the middle lane twice is taken for a plain sum of the three lanes.
; report: llvm/llvm-project#200778
target triple = "x86_64-unknown-linux-gnu"
define i32 @f(<3 x i32> %v) {
  %s1 = shufflevector <3 x i32> %v, <3 x i32> poison, <3 x i32> <i32 1, i32 2, i32 poison>
  %t1 = add <3 x i32> %v, %s1
  %s2 = shufflevector <3 x i32> %t1, <3 x i32> poison, <3 x i32> <i32 1, i32 poison, i32 poison>
  %t2 = add <3 x i32> %t1, %s2
  %r = extractelement <3 x i32> %t2, i64 0
  ret i32 %r
}
