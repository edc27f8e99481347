target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-unknown"

define i1 @src(ptr dereferenceable(4) %p, ptr dereferenceable(4) %p2) {
entry:
  %gep = getelementptr i3, ptr %p, i64 2
  %load = load i3, ptr %gep, align 1
  %gep2 = getelementptr i3, ptr %p2, i64 2
  %load2 = load i3, ptr %gep2, align 1
  %cmp = icmp eq i3 %load, %load2
  br i1 %cmp, label %bb, label %exit

bb:
  %gep3 = getelementptr i8, ptr %p, i64 1
  %load3 = load i8, ptr %gep3, align 1
  %gep4 = getelementptr i8, ptr %p2, i64 1
  %load4 = load i8, ptr %gep4, align 1
  %cmp2 = icmp eq i8 %load3, %load4
  br i1 %cmp2, label %bb2, label %exit

bb2:
  %load5 = load i8, ptr %p, align 1
  %load6 = load i8, ptr %p2, align 1
  %cmp3 = icmp eq i8 %load5, %load6
  br label %exit

exit:
  %phi = phi i1 [ false, %entry ], [ false, %bb ], [ %cmp3, %bb2 ]
  ret i1 %phi
}

define i1 @tgt(ptr dereferenceable(4) %p, ptr dereferenceable(4) %p2) {
"bb2+bb+entry":
  %memcmp = call i32 @memcmp(ptr %p, ptr %p2, i64 2)
  %0 = icmp eq i32 %memcmp, 0
  br label %exit

exit:
  ret i1 %0
}

declare i32 @memcmp(ptr captures(none), ptr captures(none), i64) #0

attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: read) }
