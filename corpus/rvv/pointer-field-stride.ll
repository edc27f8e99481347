; format: 1
; RUN: llc < %s
; component: rvv
; kind: wrong
; bad: 20
; good: 16 17 18 19 21 22
; finding: llvm-wrong: one field of pointers gets a stride of zero
; witness: out holds pointers 1 and 5 of in; LLVM gives pointer 0 twice
; cause: One field of an interleaved access becomes a strided access, whose stride and offset take a pointer to have no size.
; report: llvm/llvm-project#147598
; found: upstream
; confirmed: the assembly splats the word at in

target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out) #0 {
  %records = load <8 x ptr>, ptr %in, align 8
  %field = shufflevector <8 x ptr> %records, <8 x ptr> poison, <2 x i32> <i32 1, i32 5>
  store <2 x ptr> %field, ptr %out, align 8
  ret void
}

attributes #0 = { nounwind vscale_range(2,1024) "target-features"="+m,+f,+d,+v" }
