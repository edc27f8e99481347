; refuted: %p may be @level.
@level = global i16 0
define i16 @src(ptr %p) {
  store i16 300, ptr @level
  store i16 811, ptr %p
  %v = load i16, ptr @level
  ret i16 %v
}
define i16 @tgt(ptr %p) {
  store i16 300, ptr @level
  store i16 811, ptr %p
  ret i16 300
}
