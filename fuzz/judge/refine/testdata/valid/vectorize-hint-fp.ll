; command: opt -passes=default<O2>
; why: LLVM takes the hint (and -force-vector-width) as leave to reorder the sum.
target triple = "x86_64-unknown-linux-gnu"
define float @total(ptr %xs, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ 0.0, %entry ], [ %sum, %loop ]
  %at = getelementptr inbounds float, ptr %xs, i64 %i
  %x = load float, ptr %at
  %sum = fadd float %acc, %x
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret float %sum
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.vectorize.enable", i1 true}
