; The source of the riscv-*.mir files.
define void @masked(ptr %p, ptr %q, <4 x i1> %m) {
  %v = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 4 %p, <4 x i1> %m, <4 x i32> poison)
  %at = getelementptr i8, ptr %q, i64 6
  store <4 x i32> %v, ptr %at, align 2
  ret void
}

define ptr @scalable(ptr %p, <vscale x 2 x i32> %v) "target-features"="+v,+xtheadmemidx" {
  %next = getelementptr i8, ptr %p, i64 24
  %x = load volatile i32, ptr %next
  store <vscale x 2 x i32> %v, ptr %p
  ret ptr %next
}
