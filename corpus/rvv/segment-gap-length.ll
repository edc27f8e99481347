; format: 1
; RUN: llc < %s
; component: rvv
; kind: wrong
; bad: 22
; good: 16 17 18 19 20 21
; finding: llvm-wrong: segments with a gap get too long a length
; pass: interleaved-access
; defuse: shows code
; defuse: hide shufflevector in vector/masked.store
; defuse: hide constant in vector/masked.store
; defuse: avoid odd/vector/masked.store
; defuse: avoid odd/vector/shufflevector
; defuse: gate interleaved-access
; witness: any input -> out[6] and out[7] stay as they were; LLVM writes them
; cause: When a mask leaves out the last field of each segment, the explicit length is divided by the number of fields that remain, not by the number in a segment.
; report: none found
; found: fuzzing
; confirmed: the assembly has vssseg2e8.v with a stride of 3 at a length of 3, where 6 lanes are 2 segments

target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %out, <8 x i8> %a, <8 x i8> %b) #0 {
  %v = shufflevector <8 x i8> %a, <8 x i8> %b, <12 x i32> <i32 0, i32 4, i32 8, i32 1, i32 5, i32 9, i32 2, i32 6, i32 10, i32 3, i32 7, i32 11>
  call void @llvm.vp.store.v12i8.p0(<12 x i8> %v, ptr align 1 %out, <12 x i1> <i1 1, i1 1, i1 0, i1 1, i1 1, i1 0, i1 1, i1 1, i1 0, i1 1, i1 1, i1 0>, i32 6)
  ret void
}

declare void @llvm.vp.store.v12i8.p0(<12 x i8>, ptr, <12 x i1>, i32)

attributes #0 = { nounwind vscale_range(2,1024) "target-features"="+m,+f,+d,+v" }
