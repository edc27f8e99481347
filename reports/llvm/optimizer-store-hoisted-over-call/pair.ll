target datalayout = "e-i64:64-f80:128-n8:16:32:64"
target triple = "x86_64-unknown-linux-gnu"

%S = type { ptr, i8, i32 }

define void @src(ptr %p, ptr noalias %p2) {
entry:
  %load = load %S, ptr %p
  call void @unknown.effect()
  store %S %load, ptr %p2
  ret void
}

declare void @unknown.effect()

define void @tgt(ptr %p, ptr noalias %p2) {
entry:
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %p2, ptr align 8 %p, i64 16, i1 false)
  call void @unknown.effect()
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #0

attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
