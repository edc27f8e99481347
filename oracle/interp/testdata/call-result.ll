; refuted: @sample may return any number.
declare i16 @sample()
define i16 @src() {
  %s = call i16 @sample()
  %r = add i16 %s, 40
  ret i16 %r
}
define i16 @tgt() {
  %s = call i16 @sample()
  %r = mul i16 %s, 3
  ret i16 %r
}
