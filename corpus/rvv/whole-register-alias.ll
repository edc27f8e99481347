; format: 1
; RUN: llc < %s
; component: rvv
; kind: wrong
; bad: 18
; good: 16 17 19 20 21 22
; finding: llvm-wrong: whole-register access is taken to miss later bytes
; witness: p[40] and p[41] keep their values; LLVM leaves zeros
; cause: With an exact vector length the pieces of a memset become stores of whole registers, and the store that puts a saved field back is dropped as redundant.
; report: none found
; found: review
; confirmed: the assembly has three vs1r.v and no sh
; note: llvm/llvm-project#90559 has the same symptom, but dates it after LLVM 18.

target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
  %field = getelementptr i8, ptr %p, i64 40
  %saved = load i16, ptr %field, align 2
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 48, i1 false)
  store i16 %saved, ptr %field, align 2
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

attributes #0 = { nounwind vscale_range(2,2) "target-features"="+m,+f,+d,+v" }
