; format: 1
; RUN: llc < %s
; component: rvv
; kind: wrong
; bad: 16 17 18
; good: 19 20 21 22
; finding: llvm-wrong: select folded into an operation of another width
; witness: only lane 0 of m set -> lane 1 is that of old; LLVM overwrites it
; cause: A select becomes the mask of the instruction that makes its operand, though a bitcast between them changes what a mask bit covers.
; report: llvm/llvm-project#101152
; found: upstream
; confirmed: the assembly applies the mask of the i16 lanes to a vadd.vv at e32

target triple = "riscv64-unknown-linux-gnu"

define <vscale x 4 x i16> @f(ptr %in, <vscale x 4 x i1> %m, <vscale x 4 x i16> %old) #0 {
  %words = load <vscale x 2 x i32>, ptr %in, align 4
  %sum = add <vscale x 2 x i32> %words, %words
  %halves = bitcast <vscale x 2 x i32> %sum to <vscale x 4 x i16>
  %r = select <vscale x 4 x i1> %m, <vscale x 4 x i16> %halves, <vscale x 4 x i16> %old
  ret <vscale x 4 x i16> %r
}

attributes #0 = { nounwind vscale_range(2,1024) "target-features"="+m,+f,+d,+v" }
