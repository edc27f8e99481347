; refuted: defined bits became poison.
define i16 @src(i16 %x) {
  %r = and i16 undef, 15
  ret i16 %r
}
define i16 @tgt(i16 %x) {
  ret i16 poison
}
