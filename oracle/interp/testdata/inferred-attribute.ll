; refuted: the new attributes are false.
define void @src(ptr %slot) {
  store i64 7001, ptr %slot
  ret void
}
define void @tgt(ptr readnone %slot) memory(none) {
  store i64 7001, ptr %slot
  ret void
}
