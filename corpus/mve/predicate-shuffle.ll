; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf < %s
; component: mve
; kind: wrong
; bad: 13 14 15
; good: 16 17 18 19 20 21 22
; finding: llvm-wrong: shuffle of two predicates ignores the second
; witness: %x=<0, -11, 48, 0x2dbc390e>, %y=<0xb6526103, 0xfff00001, 0x341e34d9, 0> -> lane 3 is 0; LLVM gives -1
; cause: A shuffle of two predicates is lowered as a shuffle of the first alone.
; report: none found
; found: fuzzing
; confirmed: on 14 the assembly never reads %y

target triple = "thumbv8.1m.main-none-eabihf"

define <4 x i32> @f(<4 x i32> %x, <4 x i32> %y) #0 {
  %a = icmp sgt <4 x i32> %x, zeroinitializer
  %b = icmp sgt <4 x i32> %y, zeroinitializer
  %both = shufflevector <4 x i1> %a, <4 x i1> %b, <4 x i32> <i32 0, i32 5, i32 2, i32 7>
  %lanes = sext <4 x i1> %both to <4 x i32>
  ret <4 x i32> %lanes
}

attributes #0 = { "target-features"="+mve" }
