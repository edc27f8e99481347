; format: 1
; RUN: llc < %s
; component: rvv
; kind: wrong
; bad: 16 17 18 19 20 21 22
; finding: llvm-wrong: split strided store writes overlapping lanes out of order
; pass: instruction selection, or a later pass that cannot be turned off
; defuse: shows code
; defuse: rule rvv hazard-strided-order
; defuse: gate required
; witness: in[i]=i -> out holds the last lane, f8 .. ff; LLVM gives lane 15, 78 .. 7f
; cause: The halves of a split strided store are left unordered, though lanes that overlap must be stored in order, as by vp.scatter.
; report: none found
; found: fuzzing
; confirmed: the assembly stores the high half first and the low half last

target triple = "riscv64-unknown-linux-gnu"

define void @f(ptr %in, ptr %out) #0 {
  %v = load <32 x i64>, ptr %in, align 8
  call void @llvm.experimental.vp.strided.store.v32i64.p0.i64(<32 x i64> %v, ptr align 8 %out, i64 0, <32 x i1> splat (i1 true), i32 32)
  ret void
}

declare void @llvm.experimental.vp.strided.store.v32i64.p0.i64(<32 x i64>, ptr, i64, <32 x i1>, i32)

attributes #0 = { nounwind vscale_range(2,1024) "target-features"="+m,+f,+d,+v" }
