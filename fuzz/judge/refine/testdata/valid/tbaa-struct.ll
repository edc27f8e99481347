; command: opt -passes=default<O2>
; why: !tbaa.struct says that the copy writes an int, so %f == %to is no valid input.
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
define float @keep(ptr %f, ptr %to, ptr %from) {
  store float 2.5, ptr %f, !tbaa !5
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %to, ptr align 4 %from, i64 4, i1 false), !tbaa.struct !6
  %v = load float, ptr %f, !tbaa !5
  ret float %v
}
!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{i64 0, i64 4, !4}
