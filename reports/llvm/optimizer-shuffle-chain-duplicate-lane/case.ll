; format: 1
; RUN: opt -passes=vector-combine -S -mtriple=x86_64-unknown-linux-gnu < %s
; component: optimizer
; kind: wrong
; bad: 22
; good: 13 14 15 16 17 18 19 20 21
; finding: llvm-wrong: value changed in vector-combine ;; add extractelement shufflevector
; pass: vector-combine
; defuse: shows code
; defuse: hide add in vector/extractelement
; defuse: hide add in vector/shufflevector
; defuse: hide shufflevector in vector/add
; defuse: avoid odd/vector/extractelement
; defuse: avoid odd/vector/shufflevector
; defuse: gate vector-combine
; witness: %x=<-1, 127, -2> -> expected -5; got 124
; cause: A shuffle chain that adds the middle lane twice is taken for a plain sum of the three lanes.
; report: llvm/llvm-project#200778
; found: given
; confirmed: the case and the witness were read against the LangRef, by a model
; since: 2026-12-31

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
