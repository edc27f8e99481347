; format: 1
; RUN: llc < %s
; component: rvv
; kind: wrong
; bad: 18
; good: 16 17 19 20 21 22
; finding: llvm-wrong: negative stride is taken to reach only forwards
; witness: the result is lane 3 of x; LLVM returns what p held before
; cause: The scheduler takes a strided access to touch only bytes after its pointer, and moves another access past it.
; report: llvm/llvm-project#82657
; found: upstream
; confirmed: the assembly has the lw before the vsse32.v

target triple = "riscv64-unknown-linux-gnu"

define i32 @f(ptr %p, <4 x i32> %x) #0 {
  %last = getelementptr i8, ptr %p, i64 12
  call void @llvm.experimental.vp.strided.store.v4i32.p0.i64(<4 x i32> %x, ptr align 4 %last, i64 -4, <4 x i1> splat (i1 true), i32 4)
  %first = load i32, ptr %p, align 4
  ret i32 %first
}

declare void @llvm.experimental.vp.strided.store.v4i32.p0.i64(<4 x i32>, ptr, i64, <4 x i1>, i32)

attributes #0 = { nounwind vscale_range(2,1024) "tune-cpu"="sifive-7-series" "target-features"="+m,+f,+d,+v" }
