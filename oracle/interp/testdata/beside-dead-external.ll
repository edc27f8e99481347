; refuted: the result changed.
declare void @complain()
define i32 @src() {
  br i1 false, label %never, label %done
never:
  call void @complain()
  br label %done
done:
  ret i32 5150
}
define i32 @tgt() {
  ret i32 1
}
