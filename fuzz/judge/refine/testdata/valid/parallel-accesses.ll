; command: opt -passes=default<O2>
; why: %gap=1 breaks llvm.loop.parallel_accesses.
target triple = "x86_64-unknown-linux-gnu"
define void @slide(ptr %from, i64 %gap, i64 %n) {
entry:
  %to = getelementptr inbounds i32, ptr %from, i64 %gap
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s = getelementptr inbounds i32, ptr %from, i64 %i
  %d = getelementptr inbounds i32, ptr %to, i64 %i
  %v = load i32, ptr %s, !llvm.access.group !2
  %w = add i32 %v, 19
  store i32 %w, ptr %d, !llvm.access.group !2
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.parallel_accesses", !2}
!2 = distinct !{}
