; command: opt -passes=loop-bound-split
; why: The first loop's new bound is derived from a count of iterations but compared with a counter that steps by 3.
; report: llvm/llvm-project#207360
define i32 @f(i32 %cut) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %i1, %tail ]
  %score = phi i32 [ 0, %entry ], [ %score1, %tail ]
  %early = icmp slt i32 %i, 10
  br i1 %early, label %cheap, label %dear
cheap:
  br label %tail
dear:
  br label %tail
tail:
  %w = phi i32 [ 1, %cheap ], [ 100, %dear ]
  %score1 = add i32 %score, %w
  %i1 = add nsw i32 %i, 3
  %more = icmp slt i32 %i1, %cut
  br i1 %more, label %head, label %end
end:
  ret i32 %score1
}
