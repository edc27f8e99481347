; RUN: opt -passes=vector-combine -S -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_test_checks.py writes the checks.

target triple = "x86_64-unknown-linux-gnu"

define i8 @f(<3 x i8> %x) {
entry:
  %shuffle = shufflevector <3 x i8> %x, <3 x i8> poison, <3 x i32> <i32 1, i32 2, i32 poison>
  %add = add <3 x i8> %x, %shuffle
  %shuffle2 = shufflevector <3 x i8> %add, <3 x i8> poison, <3 x i32> <i32 1, i32 poison, i32 poison>
  %add2 = add <3 x i8> %add, %shuffle2
  %extract = extractelement <3 x i8> %add2, i64 0
  ret i8 %extract
}
